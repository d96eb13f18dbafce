package dev.cop4j.routing;

import dev.cop4j.Permutation;
import dev.cop4j.Rows;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.Limits;
import dev.cop4j.internal.Workers;
import dev.cop4j.internal.crypto.Prg;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.routing.ObliviousPermuter;

/**
 * The operations of {@link Permutation}, done so that no branch and no address depends on the
 * permutation.
 */
public final class ObliviousPermutations {
  private ObliviousPermutations() {}

  /** Returns whether the list holds each of 0 to n - 1, where n is its length. */
  public static boolean isPermutation(int... indices) {
    return permuter().isPermutation(indices);
  }

  /**
   * Returns the permutation whose output row i is input row {@code indices[i]}.
   *
   * @throws IllegalArgumentException if the list is no permutation. The message names no entry;
   *     {@link Permutation#of} does, at the price of showing the list to the cache.
   */
  public static Permutation of(int... indices) {
    Permutation pi = trusted(indices);
    if (!isPermutation(Inside.of(pi))) {
      throw new IllegalArgumentException(
          "not a permutation: the list does not hold each of 0 to " + (indices.length - 1));
    }
    return pi;
  }

  /** Returns a secret permutation, uniform among those of {@code n} rows. */
  public static Permutation random(int n) {
    return trusted(permuter().sample(Limits.checkRows(n), Prg.secret(Backend.fastest())));
  }

  /** Returns the permutation that undoes {@code pi}. */
  public static Permutation inverse(Permutation pi) {
    return trusted(permuter().invert(Inside.of(pi)));
  }

  /**
   * Returns the permutation that has the effect of applying {@code first} and then {@code next}.
   */
  public static Permutation compose(Permutation first, Permutation next) {
    checkSize(first.size(), next.size());
    return trusted(permuter().gather(Inside.of(first), Inside.of(next)));
  }

  /**
   * Returns the rows in permuted order. To apply one permutation many times, {@link ControlBits}
   * are faster.
   */
  public static Rows apply(Permutation pi, Rows rows) {
    Rows permuted = copy(pi.size(), rows);
    permuter().permute(Inside.of(permuted), Inside.of(pi));
    return permuted;
  }

  /** Returns a copy of rows that a permutation of the given size is about to be applied to. */
  static Rows copy(int size, Rows rows) {
    checkSize(size, rows.size());
    Rows copy = Rows.zeros(rows.ring(), size);
    Inside.of(copy).copy(Inside.of(rows), 0, 0, size);
    return copy;
  }

  /** Returns a copy of the list as a permutation, unchecked. */
  static Permutation trusted(int[] indices) {
    Permutation pi = Permutation.identity(indices.length);
    System.arraycopy(indices, 0, Inside.of(pi), 0, indices.length);
    return pi;
  }

  private static void checkSize(int size, int rows) {
    if (rows != size) {
      throw new IllegalArgumentException("the permutation is of " + size + " rows, not " + rows);
    }
  }

  private static ObliviousPermuter permuter() {
    return new ObliviousPermuter(Backend.fastest(), Workers.serial());
  }
}
