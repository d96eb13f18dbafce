/**
 * What every COP protocol shares: the choice among them, the halves they make, and the online step.
 */
@NullMarked
package dev.cop4j.internal.cop;

import org.jspecify.annotations.NullMarked;
