/** Files that appear whole or not at all, and the container that holds rows in them. */
@NullMarked
package dev.cop4j.internal.store;

import org.jspecify.annotations.NullMarked;
