package dev.cop4j.cli.share;

/** What a party brings to an operation: a table in the clear, or its share of one. */
public sealed interface Holding permits Table, Share {
  /** Returns the rows that this party has, which mean nothing on their own if they are a share. */
  Table table();
}
