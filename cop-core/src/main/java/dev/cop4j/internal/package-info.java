/** Helpers that know no protocol. Nothing in or below this package is API. */
@NullMarked
package dev.cop4j.internal;

import org.jspecify.annotations.NullMarked;
