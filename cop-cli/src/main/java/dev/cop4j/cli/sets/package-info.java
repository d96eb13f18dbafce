/** The commands for union, intersection, count, sum and private ID. */
@NullMarked
package dev.cop4j.cli.sets;

import org.jspecify.annotations.NullMarked;
