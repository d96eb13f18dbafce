/** COP in linear bytes, from a weak PRF or from Paillier encryption. */
@NullMarked
package dev.cop4j.linear;

import org.jspecify.annotations.NullMarked;
