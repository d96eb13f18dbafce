/** Tables as rows of a ring, and the files that hold shares of them. */
@NullMarked
package dev.cop4j.cli.share;

import org.jspecify.annotations.NullMarked;
