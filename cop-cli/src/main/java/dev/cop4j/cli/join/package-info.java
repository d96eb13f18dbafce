/** {@code cop join}, and the files and databases that it reads. */
@NullMarked
package dev.cop4j.cli.join;

import org.jspecify.annotations.NullMarked;
