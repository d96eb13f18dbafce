/** What all commands share: the console, the flags, and the way in which they fail. */
@NullMarked
package dev.cop4j.cli.common;

import org.jspecify.annotations.NullMarked;
