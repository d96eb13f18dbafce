/** The COP from Paillier encryption, and its keys. */
@NullMarked
package dev.cop4j.linear.internal.paillier;

import org.jspecify.annotations.NullMarked;
