package dev.gisel.service.internal.http;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.server.HttpChannel;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One POST request, from the first byte of its body to the last of its reply. It lives on the thread of {@link Exchanges}. */
final class Exchange {
    /** A client that is still sending may miss the reply, so this much of an oversized body is read and dropped. */
    private static final int DROPPED_BYTES = 64 << 20;

    private static final int CHUNK_BYTES = 16 << 10;

    private enum Phase {
        RECEIVING,
        WORKING,
        SENDING,
        OVER
    }

    private interface Step {
        void take() throws IOException;
    }

    final CompletableFuture<Void> finished = new CompletableFuture<>();

    private final Exchanges all;
    private final RequestLimits limits;
    private final Context context;
    private final HttpChannel http;
    private final Routes.Job job;
    private Phase phase = Phase.RECEIVING;
    private ByteArrayOutputStream body = new ByteArrayOutputStream();
    private long received;
    private long held;
    private long lastProgress = System.nanoTime();
    private @Nullable Future<Reply> work;

    Exchange(Exchanges all, Context context, Routes.Job job) {
        this.all = all;
        this.limits = all.limits;
        this.context = context;
        this.http =
                org.eclipse.jetty.server.Request.getBaseRequest(context.req()).getHttpChannel();
        this.job = job;
    }

    void begin() {
        in(Phase.RECEIVING, () -> {
            long declared = context.req().getContentLengthLong();
            if (declared > limits.bodyBytes() && (context.header("Expect") != null || declared > DROPPED_BYTES)) {
                throw tooLarge();
            }
            ServletInputStream input = context.req().getInputStream();
            input.setReadListener(new ReadListener() {
                @Override
                public void onDataAvailable() {
                    laterIn(Phase.RECEIVING, () -> receive(input));
                }

                @Override
                public void onAllDataRead() {
                    laterIn(Phase.RECEIVING, Exchange.this::startWork);
                }

                @Override
                public void onError(Throwable cause) {
                    laterIn(Phase.RECEIVING, () -> refuse(cause instanceof TimeoutException ? stalled() : broken()));
                }
            });
        });
    }

    /** Takes a step unless the request has moved on, and turns whatever goes wrong in it into the reply. */
    private void in(Phase expected, Step step) {
        try {
            if (phase == expected) {
                step.take();
            }
        } catch (IOException e) {
            refuse(broken());
        } catch (RuntimeException | OutOfMemoryError e) {
            refuse(HttpError.of(e));
        }
    }

    private void laterIn(Phase expected, Step step) {
        all.later(() -> in(expected, step));
    }

    /** Reads one chunk in a turn, so that a fast client does not hold the others up. */
    private void receive(ServletInputStream input) throws IOException {
        if (input.isFinished()) {
            startWork();
        } else if (input.isReady()) {
            byte[] chunk = new byte[CHUNK_BYTES];
            int count = Math.max(0, input.read(chunk));
            received += count;
            lastProgress = System.nanoTime();
            if (received > limits.bodyBytes() + (long) DROPPED_BYTES) {
                throw tooLarge();
            }
            if (received <= limits.bodyBytes()) {
                body.write(chunk, 0, count);
                // The buffer grows by doubling.
                hold(2L * body.size());
                all.makeRoom();
            }
            laterIn(Phase.RECEIVING, () -> receive(input));
        }
    }

    private void startWork() {
        if (received > limits.bodyBytes()) {
            throw tooLarge();
        }
        byte[] whole = body.toByteArray();
        enter(Phase.WORKING, whole.length);
        work = all.workers.start(
                () -> job.answer(whole, limits),
                reply -> laterIn(Phase.WORKING, () -> {
                    send(reply);
                    all.makeRoom();
                }));
    }

    /** Looks for what no event tells of: that time is up, or that the client has gone. */
    void watch() {
        boolean isLate = System.nanoTime() - lastProgress > limits.time().toNanos();
        in(Phase.RECEIVING, () -> {
            if (isLate) {
                throw stalled();
            }
        });
        in(Phase.WORKING, () -> {
            if (isLate) {
                throw new HttpError(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "the request was cancelled after " + limits.time().toMillis() + " ms",
                        "send less, or raise --max-time");
            }
            if (Peer.hasGone(http)) {
                hangUp();
            }
        });
    }

    /** Returns the bytes that this holds, times the seconds that it has stood still and one more. */
    double waste(long now) {
        return held * (1 + (now - lastProgress) / (double) TimeUnit.SECONDS.toNanos(1));
    }

    /** Ends this, to free its memory at once. */
    void shed() {
        if (phase == Phase.SENDING) {
            hangUp();
        } else {
            refuse(new HttpError(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "the service holds too many bodies and replies that are on their way",
                    "try again"));
        }
    }

    private void refuse(HttpError error) {
        if (phase == Phase.SENDING) {
            hangUp();
        } else if (phase != Phase.OVER) {
            if (phase == Phase.RECEIVING && !http.getRequest().getHttpInput().isFinished()) {
                context.header("Connection", "close");
            }
            send(error.reply());
            hold(0);
        }
    }

    private void send(Reply reply) {
        enter(Phase.SENDING, reply.size());
        in(
                Phase.SENDING,
                () -> reply.sendWithoutWaiting(
                        http.getResponse(), Callback.from(() -> laterIn(Phase.SENDING, this::end))));
    }

    private void hangUp() {
        http.abort(new IOException("the client has gone, or does not take its reply"));
        end();
    }

    private void end() {
        enter(Phase.OVER, 0);
        all.remove(this);
        finished.complete(null);
    }

    private void enter(Phase next, long bytes) {
        if (work != null) {
            work.cancel(true);
            work = null;
        }
        phase = next;
        body = new ByteArrayOutputStream(0);
        lastProgress = System.nanoTime();
        hold(bytes);
    }

    private void hold(long bytes) {
        all.add(bytes - held);
        held = bytes;
    }

    private HttpError tooLarge() {
        return new HttpError(
                HttpStatus.CONTENT_TOO_LARGE,
                "the body is larger than " + limits.bodyBytes() + " bytes",
                "send fewer functions, or raise --max-body");
    }

    private HttpError stalled() {
        return new HttpError(
                HttpStatus.REQUEST_TIMEOUT,
                "the body stalled after " + received + " bytes",
                "send as many bytes as Content-Length says, without long pauses");
    }

    private HttpError broken() {
        return new HttpError(HttpStatus.BAD_REQUEST, "the body broke off after " + received + " bytes", "");
    }
}
