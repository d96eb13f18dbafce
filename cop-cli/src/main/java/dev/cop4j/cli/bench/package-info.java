/** The flags and the output of {@code cop bench}. */
@NullMarked
package dev.cop4j.cli.bench;

import org.jspecify.annotations.NullMarked;
