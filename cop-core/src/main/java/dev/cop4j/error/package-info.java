/** The ways in which an operation fails. No message holds a secret. */
@NullMarked
package dev.cop4j.error;

import org.jspecify.annotations.NullMarked;
