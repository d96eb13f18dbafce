/** The choice of oblivious transfer. */
@NullMarked
package dev.cop4j.ot;

import org.jspecify.annotations.NullMarked;
