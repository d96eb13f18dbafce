/** A session as the protocols see it. */
@NullMarked
package dev.cop4j.internal.session;

import org.jspecify.annotations.NullMarked;
