package dev.cop4j;

/**
 * How a party handles its secret permutations. Both ways give the same results and the same
 * messages, so the two parties need not agree.
 */
public enum Timing {
  /**
   * The fastest way, which uses a permutation's entries as addresses. Other code on the same
   * machine may learn them by watching the cache. And the time that routing takes, which the peer
   * sees, tells an orderly permutation from a random one.
   */
  VARIABLE,
  /** No branch and no address depends on a permutation. docs/constant-time.md has the limits. */
  CONSTANT
}
