/** The COP from an alternating-moduli weak PRF, and its kernels. */
@NullMarked
package dev.cop4j.linear.internal.wprf;

import org.jspecify.annotations.NullMarked;
