/** Correlated oblivious permutation from punctured matrices. */
module dev.cop4j.matrix {
  requires transitive dev.cop4j.core;

  exports dev.cop4j.matrix;
}
