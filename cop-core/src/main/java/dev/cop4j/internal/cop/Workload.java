package dev.cop4j.internal.cop;

/**
 * What one run of a protocol takes, beside routing and making its OTs.
 *
 * @param senderBytes the sender's messages; the receiver sends only what the OTs need
 * @param nanos the busier party's computation, from the figures in {@link Nanos}
 */
public record Workload(long ots, long senderBytes, double nanos) {}
