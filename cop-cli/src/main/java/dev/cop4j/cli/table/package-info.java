/** Reads tables, lists and permutations as people save them, and writes CSV. */
@NullMarked
package dev.cop4j.cli.table;

import org.jspecify.annotations.NullMarked;
