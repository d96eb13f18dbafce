/** The OT from a KEM, and the two KEMs. */
@NullMarked
package dev.cop4j.pq.internal;

import org.jspecify.annotations.NullMarked;
