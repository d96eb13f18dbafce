/** Private set union and its sister operations. */
@SuppressWarnings("module") // The friend of the internal package is built later.
module dev.cop4j.psu {
  requires transitive dev.cop4j.core;

  exports dev.cop4j.psu;
  exports dev.cop4j.psu.internal to
      dev.cop4j.join;
}
