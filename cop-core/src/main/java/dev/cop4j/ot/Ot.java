package dev.cop4j.ot;

/** The extension that turns 128 base OTs into the millions that a protocol needs. */
public enum Ot {
  /**
   * Whatever the peer names, and otherwise the one estimated to be fastest for the job and link.
   */
  AUTO,
  /** IKNP: 16 bytes an OT, and the least computation. */
  IKNP,
  /** SoftSpokenOT with k = 2: 8 bytes an OT. */
  SOFTSPOKEN_2,
  /** SoftSpokenOT with k = 4: 4 bytes an OT. */
  SOFTSPOKEN_4,
  /** SoftSpokenOT with k = 8: 2 bytes an OT, for 16 times the AES work of IKNP. */
  SOFTSPOKEN_8,
  /** Ferret: little more than one bit an OT. It also assumes that LPN is hard. */
  SILENT
}
