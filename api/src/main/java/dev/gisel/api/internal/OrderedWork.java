package dev.gisel.api.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs tasks on several threads and hands their results on in the order given. Only a few are under way at a time. */
public final class OrderedWork<T> implements AutoCloseable {
    private static final int TASKS_PER_THREAD = 16;
    private static final long STACK_BYTES = 64L << 20;

    /** Takes each result, on the thread that adds the tasks. */
    public interface Sink<T> {
        void accept(T result) throws IOException;
    }

    private final int window;
    private final Sink<T> sink;
    private final Deque<Future<T>> underWay = new ArrayDeque<>();
    private final @Nullable ExecutorService pool;

    public OrderedWork(int threads, Sink<T> sink) {
        this(threads, TASKS_PER_THREAD, sink);
    }

    /** Takes how many tasks each thread may be ahead: more if a few take far longer than the rest. */
    public OrderedWork(int threads, int lead, Sink<T> sink) {
        this.pool = threads == 1 ? null : Executors.newFixedThreadPool(threads, OrderedWork::worker);
        this.window = threads * lead;
        this.sink = sink;
    }

    private static Thread worker(Runnable work) {
        Thread thread = new Thread(null, work, "gisel-worker", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** Adds a task. What an earlier task threw is thrown here, or by {@link #finish()}. */
    public void add(Supplier<T> task) throws IOException {
        if (pool == null) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            sink.accept(task.get());
            return;
        }
        underWay.add(pool.submit(task::get));
        while (!underWay.isEmpty()
                && (underWay.size() > window || underWay.element().isDone())) {
            handOnOldest();
        }
    }

    public void finish() throws IOException {
        while (!underWay.isEmpty()) {
            handOnOldest();
        }
    }

    private void handOnOldest() throws IOException {
        try {
            sink.accept(underWay.remove().get());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw e.getCause() instanceof Error error ? error : new AssertionError(e);
        }
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
