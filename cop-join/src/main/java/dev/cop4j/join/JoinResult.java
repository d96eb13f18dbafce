package dev.cop4j.join;

import java.util.Optional;

/**
 * What a party has after a join.
 *
 * @param value the joined rows or their aggregates; empty if they went to the peer alone
 * @param joinedRows the number of joined rows, which both parties learn
 */
public record JoinResult(Optional<Table> value, int joinedRows) {}
