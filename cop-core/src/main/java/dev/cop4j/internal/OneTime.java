package dev.cop4j.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Holds half of a COP until it is spent. A COP is a one-time pad: used twice, it would show the
 * receiver the difference of two inputs.
 */
public final class OneTime<T> {
  /** Records elsewhere, and durably, that the half is spent. It throws if that is so already. */
  public interface Ledger {
    void markSpent() throws IOException;
  }

  private @Nullable T half;
  private @Nullable Ledger ledger;
  private @Nullable String withdrawn;

  public OneTime(T half) {
    this.half = half;
  }

  /** Ties the half to a stored copy, which {@link #spend} then marks first. */
  public synchronized void keptIn(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Returns whether there is a stored copy. Storing another could leave two that are usable. */
  public synchronized boolean isStored() {
    return ledger != null;
  }

  /** Makes the half unusable here, so that a party finds out before its peer spends the other. */
  public synchronized void withdraw(String reason) {
    withdrawn = reason;
  }

  public synchronized boolean isSpent() {
    return half == null;
  }

  /** Returns the half without spending it. Nothing that depends on it may leave this party. */
  public synchronized T peek() {
    if (half == null) {
      throw new IllegalStateException("this COP is spent; each can be used only once");
    }
    if (withdrawn != null) {
      throw new IllegalStateException(withdrawn);
    }
    return half;
  }

  /** Returns the half, once. If the ledger throws, the half is not handed out. */
  public synchronized T spend() throws IOException {
    T result = peek();
    if (ledger != null) {
      ledger.markSpent();
    }
    half = null;
    return result;
  }
}
