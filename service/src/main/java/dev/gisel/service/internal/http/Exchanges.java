package dev.gisel.service.internal.http;

import io.javalin.http.Context;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * All POST requests that are under way. One thread, which never waits for a client, moves each of them on, so a stalled
 * client costs its bytes and nothing more. Those bytes have a limit too.
 */
final class Exchanges implements AutoCloseable {
    private static final long MILLISECONDS_BETWEEN_ROUNDS = 100;

    final RequestLimits limits;
    final Workers workers;

    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, work -> new Thread(work, "gisel-exchanges"), new ThreadPoolExecutor.DiscardPolicy());
    private final Set<Exchange> open = new HashSet<>();
    private final long mostBytes;
    private long bytes;

    Exchanges(RequestLimits limits) {
        this.limits = limits;
        this.mostBytes = limits.bytesInTransit();
        this.workers = new Workers(limits);
        later(this::watchAll);
    }

    /** The next round is booked first, so that it comes even if this one runs out of memory. */
    private void watchAll() {
        var unused = thread.schedule(this::watchAll, MILLISECONDS_BETWEEN_ROUNDS, TimeUnit.MILLISECONDS);
        List.copyOf(open).forEach(Exchange::watch);
    }

    /** Takes a request over. The future is done when the reply is sent, or nobody is left to take it. */
    CompletableFuture<Void> begin(Context context, Routes.Job job) {
        Exchange exchange = new Exchange(this, context, job);
        later(() -> {
            open.add(exchange);
            exchange.begin();
        });
        return exchange.finished;
    }

    /** Runs something on the one thread. Only there may the other methods be called. */
    void later(Runnable step) {
        thread.execute(step);
    }

    void add(long moreBytes) {
        bytes += moreBytes;
    }

    /** Gives up the requests that have kept the most memory idle, until the rest fit. */
    void makeRoom() {
        long now = System.nanoTime();
        while (bytes > mostBytes) {
            Collections.max(open, Comparator.comparingDouble(exchange -> exchange.waste(now)))
                    .shed();
        }
    }

    void remove(Exchange exchange) {
        open.remove(exchange);
    }

    @Override
    public void close() {
        thread.shutdownNow();
        workers.close();
    }
}
