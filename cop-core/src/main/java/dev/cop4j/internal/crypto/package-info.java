/** Randomness and hashes. */
@NullMarked
package dev.cop4j.internal.crypto;

import org.jspecify.annotations.NullMarked;
