/** The {@code cop} command, with a class for each of its subcommands. */
@NullMarked
package dev.cop4j.cli;

import org.jspecify.annotations.NullMarked;
