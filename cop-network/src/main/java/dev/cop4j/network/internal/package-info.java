/** The switch protocols and their kernels. Nothing here is API. */
@NullMarked
package dev.cop4j.network.internal;

import org.jspecify.annotations.NullMarked;
