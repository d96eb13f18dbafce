/** COPs that are kept in files until they are needed. */
@NullMarked
package dev.cop4j.store;

import org.jspecify.annotations.NullMarked;
