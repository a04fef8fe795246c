package dev.gisel.service.internal.http;

import dev.gisel.api.internal.MemoryLimit;
import java.time.Duration;

/**
 * What the service takes on.
 *
 * @param time from when a request has arrived whole, its wait in the queue included; and for a pause in its bytes
 * @param queue how many requests may wait while all threads are at work
 * @param memoryMiB for each of a request's largest function, its trace and its output
 */
public record RequestLimits(int bodyBytes, Duration time, int queue, int threads, int memoryMiB) {
    public static final int DEFAULT_BODY_BYTES = 4 << 20;
    public static final int DEFAULT_MILLISECONDS = 10_000;
    public static final int DEFAULT_QUEUE = 64;
    public static final int MOST_DEFAULT_MIB = 128;

    /** With all threads at all three limits, half of the heap is taken. */
    public static int defaultMemoryMiB(int threads) {
        return (int) Math.max(
                1, Math.min(MOST_DEFAULT_MIB, (Runtime.getRuntime().maxMemory() >> 20) / 6 / threads));
    }

    MemoryLimit memory() {
        return new MemoryLimit((long) memoryMiB << 20, "send less, or raise --max-memory and the service's heap");
    }

    /** For all bodies and replies that are on their way. The largest of each fit. */
    long bytesInTransit() {
        return Math.max(Runtime.getRuntime().maxMemory() / 4, 2 * (bodyBytes + memory().bytes()));
    }
}
