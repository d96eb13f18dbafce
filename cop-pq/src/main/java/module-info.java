/** Post-quantum base OT, from ML-KEM or BIKE. */
module dev.cop4j.pq {
  requires transitive dev.cop4j.core;
  requires org.bouncycastle.provider;

  exports dev.cop4j.pq;
}
