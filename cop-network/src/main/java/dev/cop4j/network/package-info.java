/** Correlated oblivious permutation from a switching network. */
@NullMarked
package dev.cop4j.network;

import org.jspecify.annotations.NullMarked;
