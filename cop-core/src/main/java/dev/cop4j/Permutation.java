package dev.cop4j;

import dev.cop4j.internal.Indices;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.Limits;
import dev.cop4j.internal.Opaque;
import dev.cop4j.internal.crypto.Prg;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.rows.RowMath;
import org.jspecify.annotations.Nullable;

/** An immutable permutation pi of 0 to n - 1. Applying it to x gives {@code y[i] = x[pi[i]]}. */
@SuppressWarnings("exports")
public final class Permutation extends Opaque<int[]> {
  Permutation(int[] indices) {
    super(indices);
  }

  /**
   * Returns the permutation whose output row i is input row {@code indices[i]}.
   *
   * @throws IllegalArgumentException if the list is no permutation; the message names the entry
   */
  public static Permutation of(int... indices) {
    Limits.checkRows(indices.length);
    int[] copy = indices.clone();
    int entry = Indices.firstFault(copy, 0, copy.length);
    if (entry >= 0) {
      throw new IllegalArgumentException("not a permutation: " + describeFault(copy, entry));
    }
    return new Permutation(copy);
  }

  /** Names positions only, since the values are secret. */
  private static String describeFault(int[] indices, int entry) {
    int n = indices.length;
    if (indices[entry] >= 0 && indices[entry] < n) {
      int earlier = 0;
      while (indices[earlier] != indices[entry]) {
        earlier++;
      }
      return "entry " + entry + " repeats entry " + earlier;
    }
    String fault = "entry " + entry + " is outside 0 to " + (n - 1);
    return Indices.firstFault(indices, 1, n) < 0
        ? fault + "; the list looks 1-based, so subtract 1 from every entry"
        : fault;
  }

  /** Returns the permutation that leaves {@code n} rows in place. */
  public static Permutation identity(int n) {
    return new Permutation(Indices.identity(Limits.checkRows(n)));
  }

  /** Returns a secret permutation, uniform among those of {@code n} rows. */
  public static Permutation random(int n) {
    int[] indices = new int[Limits.checkRows(n)];
    Prg.secret(Backend.fastest()).shuffle(indices);
    return new Permutation(indices);
  }

  /** Returns the number of rows. */
  public int size() {
    return Inside.of(this).length;
  }

  /** Returns the input row that becomes {@code outputRow}. */
  public int get(int outputRow) {
    return Inside.of(this)[outputRow];
  }

  /** Returns a copy of the indices. */
  public int[] toArray() {
    return Inside.of(this).clone();
  }

  /** Returns the permutation that undoes this one. */
  public Permutation inverse() {
    return new Permutation(Indices.invert(Inside.of(this)));
  }

  /** Returns the permutation that has the effect of applying this one and then {@code next}. */
  public Permutation andThen(Permutation next) {
    checkSize(next.size());
    return new Permutation(Indices.gather(Inside.of(this), Inside.of(next)));
  }

  /** Returns the rows in permuted order. */
  public Rows apply(Rows rows) {
    checkSize(rows.size());
    Rows permuted = Rows.zeros(rows.ring(), size());
    RowMath.local().addGathered(Inside.of(rows), Inside.of(this), Inside.of(permuted));
    return permuted;
  }

  void checkSize(int rows) {
    if (rows != size()) {
      throw new IllegalArgumentException("the permutation is of " + size() + " rows, not " + rows);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Permutation pi && Indices.equal(Inside.of(this), Inside.of(pi));
  }

  /** Depends on the size alone, as hash codes end up in logs. */
  @Override
  public int hashCode() {
    return size();
  }

  @Override
  public String toString() {
    return "Permutation[" + size() + " rows]";
  }
}
