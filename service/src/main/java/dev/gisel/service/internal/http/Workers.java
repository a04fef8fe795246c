package dev.gisel.service.internal.http;

import io.javalin.http.HttpStatus;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads that do the work of requests, with the limit on their queue. Work is cancelled by interrupt. */
final class Workers implements AutoCloseable {
    private static final long STACK_BYTES = 64L << 20;

    private final RequestLimits limits;
    private final Semaphore places;
    private final ThreadPoolExecutor pool;

    Workers(RequestLimits limits) {
        this.limits = limits;
        this.places = new Semaphore(limits.threads() + limits.queue());
        this.pool = new ThreadPoolExecutor(
                limits.threads(),
                limits.threads(),
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> new Thread(null, work, "gisel-request", STACK_BYTES));
    }

    /**
     * Queues work, whose reply is handed on unless it is cancelled first.
     *
     * @throws HttpError if the queue is full
     */
    Future<Reply> start(Callable<Reply> work, Consumer<Reply> replies) {
        if (!places.tryAcquire()) {
            throw new HttpError(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "the queue of " + limits.queue() + " requests is full",
                    "try again, or raise --max-queue");
        }
        FutureTask<Reply> task = new FutureTask<>(work) {
            @Override
            protected void done() {
                places.release();
                if (isCancelled()) {
                    pool.remove(this);
                } else {
                    replies.accept(replyOf(this));
                }
            }
        };
        pool.execute(task);
        return task;
    }

    private static Reply replyOf(Future<Reply> finished) {
        try {
            return finished.get();
        } catch (ExecutionException | InterruptedException e) {
            return HttpError.of(e.getCause() == null ? e : e.getCause()).reply();
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
