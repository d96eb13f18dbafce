/** Connections over Netty: the handshake, TLS, frames, flow control and emulated links. */
@NullMarked
package dev.cop4j.internal.net;

import org.jspecify.annotations.NullMarked;
