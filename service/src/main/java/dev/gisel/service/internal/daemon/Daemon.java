package dev.gisel.service.internal.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.service.internal.Commands;
import dev.gisel.service.internal.Console;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jdk.net.ExtendedSocketOptions;

/** Runs the commands that clients send to a socket in this process's folder, until it retires. */
public final class Daemon {
    private static final int BACKLOG = 512;
    private static final long TICK_MILLISECONDS = 250;
    private static final long MOST_GARBAGE_BYTES = 40L << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Relative, because a socket's address may have only about a hundred bytes. */
    private static final Path SOCKET = Path.of(DaemonFolder.SOCKET);

    private final DaemonFolder.Claim claim;
    private final String terms;
    private final Duration idleLimit;
    private final Build build;
    private final String socketAtStart;
    private final UserPrincipal owner;
    private final ServerSocketChannel listener;
    private final AtomicInteger clients = new AtomicInteger();
    private final AtomicLong served = new AtomicLong();
    private final AtomicLong declined = new AtomicLong();
    private volatile long lastBusy = System.nanoTime();
    private long heapWhenCollected;

    /** Starts to serve. */
    public Daemon(DaemonFolder.Claim claim, Build build, String terms, Duration idleLimit) throws IOException {
        this.claim = claim;
        this.terms = terms;
        this.idleLimit = idleLimit;
        this.build = build;
        Files.deleteIfExists(SOCKET);
        listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        listener.bind(UnixDomainSocketAddress.of(SOCKET), BACKLOG);
        socketAtStart = identity(SOCKET);
        owner = Files.getOwner(SOCKET);
        Runtime.getRuntime().addShutdownHook(new Thread(this::retireAndFinish));
        spawn(this::accept);
    }

    /** Changes when the file does, and is empty if there is none. */
    static String identity(Path file) {
        try {
            BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
            return is.fileKey() + " " + is.size() + " "
                    + is.lastModifiedTime().toInstant().toEpochMilli();
        } catch (IOException missing) {
            return "";
        }
    }

    private static Thread spawn(Runnable work) {
        Thread thread = new Thread(work, "gisel-daemon");
        thread.start();
        return thread;
    }

    private boolean isCurrent() {
        return listener.isOpen() && !build.isReplaced();
    }

    /** Returns when the daemon has been idle for too long, is stale, or can no longer be reached. */
    public void awaitEnd() throws InterruptedException {
        lastBusy = System.nanoTime();
        while (isCurrent()
                && identity(SOCKET).equals(socketAtStart)
                && (clients.get() > 0 || System.nanoTime() - lastBusy < idleLimit.toNanos())) {
            Thread.sleep(TICK_MILLISECONDS);
            collectIfIdle();
        }
    }

    /** The JVM would let garbage fill the whole of its first heap, hundreds of megabytes, before it collected any. */
    private void collectIfIdle() {
        boolean idle = clients.get() == 0 && System.nanoTime() - lastBusy > TICK_MILLISECONDS * 1_000_000;
        if (idle && heapInUse() > heapWhenCollected + MOST_GARBAGE_BYTES) {
            System.gc();
            heapWhenCollected = heapInUse();
        }
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** Takes no more clients. */
    private synchronized void retire() {
        try (listener) {
            if (listener.isOpen() && identity(SOCKET).equals(socketAtStart)) {
                Files.delete(SOCKET);
            }
        } catch (IOException e) {
            // A client that finds a socket without a listener runs its command itself.
        }
    }

    private void retireAndFinish() {
        retire();
        try {
            // Otherwise the claim ends with the process, so that nothing is left when 'stop' returns.
            if (clients.get() > 0) {
                claim.close();
            }
            while (clients.get() > 0) {
                Thread.sleep(TICK_MILLISECONDS);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void accept() {
        try {
            while (true) {
                SocketChannel channel = listener.accept();
                clients.incrementAndGet();
                spawn(() -> attend(channel));
            }
        } catch (IOException closed) {
            retire();
        }
    }

    private void attend(SocketChannel channel) {
        try (channel) {
            if (channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(owner)) {
                answer(new Protocol(channel));
            }
        } catch (IOException | InterruptedException e) {
            // Whatever became of one client, the others are served.
        } finally {
            lastBusy = System.nanoTime();
            clients.decrementAndGet();
        }
    }

    private void answer(Protocol frames) throws IOException, InterruptedException {
        HandedCommand request = HandedCommand.parse(frames.receive().bytes);
        // To judge a long batch takes a while.
        frames.send(Protocol.PING);
        if (!isCurrent() || !request.isLegible() || !request.folder().startsWith("/")) {
            decline(frames);
            return;
        }
        Client client = new Client(frames, request);
        Console console = client.console();
        if (request.words().equals(List.of("daemon", "status"))) {
            runFor(client, frames, () -> status(request, console));
        } else if (request.terms().equals(terms)
                && !build.isOlderThanItsSources()
                && Commands.fitDaemon(request.words(), console)) {
            runFor(client, frames, () -> {
                served.incrementAndGet();
                return Commands.run(request.words(), console);
            });
        } else {
            decline(frames);
        }
    }

    private void decline(Protocol frames) throws IOException {
        declined.incrementAndGet();
        frames.send(Protocol.DECLINED);
    }

    private int status(HandedCommand request, Console console) throws IOException {
        String text =
                "the daemon is running as process " + ProcessHandle.current().pid() + "\ncommands run: " + served
                        + "\ncommands left to a process of their own: " + declined + "\n";
        if (!request.terms().equals(terms)) {
            text +=
                    "it runs none from here: the umask, groups, limits, mounts or Java options are not as at its start\n";
        }
        console.out().write(text.getBytes(UTF_8));
        return 0;
    }

    private interface Job {
        int run() throws IOException;
    }

    /** Closing the connection after this tells an interrupted client that the command has cleaned up. */
    private void runFor(Client client, Protocol frames, Job job) throws IOException, InterruptedException {
        frames.send(Protocol.ACCEPTED);
        while (frames.receive().kind != Protocol.DONE) {
            frames.send(Protocol.PING);
        }
        Thread worker = spawn(() -> runAndReport(job, frames));
        client.listen();
        worker.interrupt();
        worker.join(PATIENCE.toMillis());
        if (worker.isAlive()) {
            // Only the end of the process stops it.
            retire();
        }
    }

    private void runAndReport(Job job, Protocol frames) {
        try {
            int status = 1;
            try {
                status = job.run();
            } catch (Error e) {
                // A class that failed to load would fail every later command too.
                retire();
                frames.send(Protocol.WRITE_ERROR, UTF_8.encode("gisel: error: internal error: " + e + "\n"));
            }
            frames.send(Protocol.EXIT, UTF_8.encode(Integer.toString(status)));
        } catch (IOException gone) {
            // Nobody is left to hear the status.
        }
    }
}
