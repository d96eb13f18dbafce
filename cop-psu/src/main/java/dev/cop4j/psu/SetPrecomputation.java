package dev.cop4j.psu;

import dev.cop4j.internal.Inside;
import dev.cop4j.internal.Opaque;
import dev.cop4j.psu.internal.sets.Precomputed;
import dev.cop4j.psu.internal.sets.Shape;
import java.util.UUID;

/**
 * One party's half of the offline phase of a set operation. It serves any one operation on sets
 * within its bounds, through {@link SetOperations#spending}, and {@link SetFile} can store it. A
 * run that fails before the parties have agreed leaves it usable.
 */
@SuppressWarnings("exports")
public final class SetPrecomputation extends Opaque<Precomputed> {
  /** Which part a party will take. */
  public enum Role {
    /** Gets a result only if both do; but in a sum it holds the values, whoever gets the total. */
    SENDER,
    /** Gets the result; but in a sum it is the party without values. */
    RECEIVER
  }

  /**
   * What is public about a half.
   *
   * @param id the id that the two halves share
   * @param maxOwn the most items that this party's set may have
   * @param maxPeer the most items that the peer's set may have
   */
  public record Description(
      Role role, UUID id, SetMethod method, int maxOwn, int maxPeer, boolean spent) {
    static Description of(UUID id, Shape shape, boolean sender, boolean spent) {
      return new Description(
          sender ? Role.SENDER : Role.RECEIVER,
          id,
          SetMethod.of(shape.scheme()),
          sender ? shape.senderBound() : shape.receiverBound(),
          sender ? shape.receiverBound() : shape.senderBound(),
          spent);
    }
  }

  SetPrecomputation(Precomputed half) {
    super(half);
  }

  /** Describes this half as it is now. */
  public Description description() {
    Precomputed half = Inside.of(this);
    return Description.of(half.id(), half.shape(), half.sender(), half.stock().isSpent());
  }

  @Override
  public String toString() {
    return "SetPrecomputation[" + Inside.of(this).id() + "]";
  }
}
