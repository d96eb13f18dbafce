/** The decomposition and the matrix protocols. Nothing here is API. */
@NullMarked
package dev.cop4j.matrix.internal;

import org.jspecify.annotations.NullMarked;
