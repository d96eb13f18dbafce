/** Private set union, intersection, count, intersection sum and private-ID. */
@NullMarked
package dev.cop4j.psu;

import org.jspecify.annotations.NullMarked;
