/** The loader, and the kernels that every module shares, each in Java and in C. */
@NullMarked
package dev.cop4j.internal.kernel;

import org.jspecify.annotations.NullMarked;
