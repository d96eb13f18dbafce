/** The base OTs, on which every OT extension stands. */
@NullMarked
package dev.cop4j.internal.baseot;

import org.jspecify.annotations.NullMarked;
