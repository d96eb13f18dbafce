/** Correlated oblivious permutation from a switching network. */
module dev.cop4j.network {
  requires transitive dev.cop4j.core;

  exports dev.cop4j.network;
}
