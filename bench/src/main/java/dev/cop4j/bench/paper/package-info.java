/** The experiments of Han et al., Concretely Efficient Correlated Oblivious Permutation. */
@NullMarked
package dev.cop4j.bench.paper;

import org.jspecify.annotations.NullMarked;
