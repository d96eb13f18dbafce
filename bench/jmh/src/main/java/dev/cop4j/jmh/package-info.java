/** Microbenchmarks of cop-core's kernels, and of what the machine can do at best. */
@NullMarked
package dev.cop4j.jmh;

import org.jspecify.annotations.NullMarked;
