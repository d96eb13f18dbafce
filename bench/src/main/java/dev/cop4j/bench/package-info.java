/** Two-party benchmarks: the tasks, their clock, and the processes that run them. */
@NullMarked
package dev.cop4j.bench;

import org.jspecify.annotations.NullMarked;
