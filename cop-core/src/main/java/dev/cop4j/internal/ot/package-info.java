/** Base OT and its extensions. */
@NullMarked
package dev.cop4j.internal.ot;

import org.jspecify.annotations.NullMarked;
