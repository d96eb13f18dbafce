/** Post-quantum base OT, from ML-KEM or BIKE. */
@NullMarked
package dev.cop4j.pq;

import org.jspecify.annotations.NullMarked;
