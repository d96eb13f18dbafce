/** Makes the manual and the shell completion from the command's own options, at build time. */
@NullMarked
package dev.cop4j.dist;

import org.jspecify.annotations.NullMarked;
