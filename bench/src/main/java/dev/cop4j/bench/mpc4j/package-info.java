/** The benchmark files of mpc4j, as jobs of ours. */
@NullMarked
package dev.cop4j.bench.mpc4j;

import org.jspecify.annotations.NullMarked;
