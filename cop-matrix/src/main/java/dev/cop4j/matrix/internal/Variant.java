package dev.cop4j.matrix.internal;

import dev.cop4j.internal.crypto.Oracle;
import dev.cop4j.internal.ot.HalfTrees;
import dev.cop4j.internal.ot.PuncturedTrees;
import dev.cop4j.internal.session.Party;

/** How a matrix's rows are made. */
public enum Variant {
  /** Han et al.: from half-trees, with a last row that follows from the others. */
  HALF_TREE,

  /** Chase et al.: every row from a GGM tree. */
  GGM;

  /** Returns how many rows of a matrix take a tree. */
  int treeRows(int size) {
    return this == HALF_TREE ? size - 1 : size;
  }

  int messageBlocks(int height) {
    return this == HALF_TREE ? HalfTrees.messageBlocks(height) : GgmTrees.messageBlocks(height);
  }

  PuncturedTrees newTrees(Party party, Oracle oracle) {
    return this == HALF_TREE ? new HalfTrees(party.backend(), oracle) : new GgmTrees(party, oracle);
  }
}
