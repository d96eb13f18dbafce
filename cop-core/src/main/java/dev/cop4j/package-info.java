/** Values, sessions and the operations on them. Start at {@link dev.cop4j.Permute}. */
@NullMarked
package dev.cop4j;

import org.jspecify.annotations.NullMarked;
