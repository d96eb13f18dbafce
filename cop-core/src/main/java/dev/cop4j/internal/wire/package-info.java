/** Typed messages over a transport, and the agreement on public parameters. */
@NullMarked
package dev.cop4j.internal.wire;

import org.jspecify.annotations.NullMarked;
