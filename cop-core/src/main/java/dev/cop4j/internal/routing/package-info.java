/** The network's topology, and the routers that set its switches. */
@NullMarked
package dev.cop4j.internal.routing;

import org.jspecify.annotations.NullMarked;
