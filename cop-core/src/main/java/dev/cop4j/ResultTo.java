package dev.cop4j;

/** Who gets the result. Each party says so, and a run in which the two do not fit is refused. */
public enum ResultTo {
  /** This party alone; the peer says {@link #PEER}. */
  ME,
  /** The peer alone, who says {@link #ME}. */
  PEER,
  /** Both, and both say so. */
  BOTH;

  /** Returns whether this party gets the result. */
  public boolean includesMe() {
    return this != PEER;
  }

  /** Returns whether the peer gets the result. */
  public boolean includesPeer() {
    return this != ME;
  }
}
