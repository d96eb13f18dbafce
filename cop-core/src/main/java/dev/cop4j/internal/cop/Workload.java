package dev.cop4j.internal.cop;

import java.util.List;

/**
 * What one run of a protocol takes, beside making its OTs.
 *
 * @param streams the number of OTs in each stream that it asks for
 * @param senderBytes the sender's messages; the receiver sends only what the OTs need
 * @param nanos the busier party's computation, as fitted on the reference machine
 */
public record Workload(List<Long> streams, long senderBytes, double nanos) {}
