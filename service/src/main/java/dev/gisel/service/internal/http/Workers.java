package dev.gisel.service.internal.http;

import io.javalin.http.HttpStatus;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The threads that do the work of requests, with the limits on the queue and on time. Work is cancelled by interrupt. */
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

    Reply run(Callable<Reply> work) throws InterruptedException {
        if (!places.tryAcquire()) {
            throw new HttpError(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "the queue of " + limits.queue() + " requests is full",
                    "try again, or raise --max-queue");
        }
        FutureTask<Reply> task = new FutureTask<>(work);
        try {
            pool.execute(task);
            return task.get(limits.time().toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new HttpError(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "the request was cancelled after " + limits.time().toMillis() + " ms",
                    "send fewer functions, or raise --max-time");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof HttpError refusal ? refusal : crash(e);
        } finally {
            if (task.cancel(true)) {
                pool.remove(task);
            }
            places.release();
        }
    }

    private static HttpError crash(ExecutionException e) {
        return e.getCause() instanceof OutOfMemoryError
                ? new HttpError(HttpStatus.SERVICE_UNAVAILABLE, "out of memory", "send fewer functions")
                : new HttpError(HttpStatus.INTERNAL_SERVER_ERROR, "internal error: " + e.getCause(), "");
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
