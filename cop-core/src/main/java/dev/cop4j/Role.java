package dev.cop4j;

/** A party's part in work that is done ahead of time. The peer takes the other. */
public enum Role {
  /**
   * In a COP, the party with the rows. In a set operation, it gets the result only if both do; but
   * in a sum it holds the values, whoever gets the total.
   */
  SENDER,
  /**
   * In a COP, the party with the permutation. In a set operation, it gets the result; but in a sum
   * it is the party without values.
   */
  RECEIVER
}
