package dev.gisel.service.internal.http;

import java.time.Duration;

/**
 * What the service takes on.
 *
 * @param time from when a request has arrived whole, its wait in the queue included
 * @param queue how many requests may wait while all threads are at work
 */
public record RequestLimits(int bodyBytes, Duration time, int queue, int threads) {
    public static final int DEFAULT_BODY_BYTES = 4 << 20;
    public static final int DEFAULT_MILLISECONDS = 10_000;
    public static final int DEFAULT_QUEUE = 64;
}
