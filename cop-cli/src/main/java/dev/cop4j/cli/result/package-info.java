/** Who learns a result, and where it is written. */
@NullMarked
package dev.cop4j.cli.result;

import org.jspecify.annotations.NullMarked;
