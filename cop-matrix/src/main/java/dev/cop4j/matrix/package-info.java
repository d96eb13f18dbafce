/** Correlated oblivious permutation from punctured matrices. */
@NullMarked
package dev.cop4j.matrix;

import org.jspecify.annotations.NullMarked;
