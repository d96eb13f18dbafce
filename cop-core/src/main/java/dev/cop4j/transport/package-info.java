/** What carries a session's messages: TCP with or without TLS, memory, or a channel of your own. */
@NullMarked
package dev.cop4j.transport;

import org.jspecify.annotations.NullMarked;
