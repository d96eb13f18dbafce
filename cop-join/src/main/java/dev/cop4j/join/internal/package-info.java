/**
 * The protocols of the join, on lanes of Z_2^64 and digests of keys. They know nothing of types.
 */
@NullMarked
package dev.cop4j.join.internal;

import org.jspecify.annotations.NullMarked;
