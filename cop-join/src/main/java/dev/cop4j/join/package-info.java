/** An inner join of two parties' tables, with aggregates. Start at {@link dev.cop4j.join.Join}. */
@NullMarked
package dev.cop4j.join;

import org.jspecify.annotations.NullMarked;
