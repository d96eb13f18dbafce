/** Mutable rows and the arithmetic on them. */
@NullMarked
package dev.cop4j.internal.rows;

import org.jspecify.annotations.NullMarked;
