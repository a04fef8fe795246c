package dev.gisel.service.internal;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.api.internal.UsageError;
import dev.gisel.service.internal.daemon.Build;
import dev.gisel.service.internal.daemon.Daemon;
import dev.gisel.service.internal.daemon.DaemonFolder;
import dev.gisel.service.internal.daemon.WarmUp;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code gisel daemon}. The launcher says where things are, in properties. A daemon that is well answers status itself. */
final class DaemonCommand implements Command {
    private static final String HELP = """
            Usage: gisel daemon start|stop|status [FLAGS]
            Keeps a warm process, to which the launcher hands commands unless GISEL_DAEMON=off. It opens no network port
            and serves only you. 'status' exits 1 if none answers; 'stop' lets running commands finish.
              --idle SECONDS      ends after so long without a command; default: 1800
              --warm-up SECONDS   how long 'start' lets it practise; default: 8
            """;
    private static final int USUAL_IDLE_SECONDS = 1800;
    private static final int USUAL_WARM_UP_SECONDS = 8;
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);
    private static final long POLL_MILLISECONDS = 20;
    private static final String READY = "ready";

    /** Set by the client when it detaches the process that is to be the daemon. */
    private static final String TERMS = "GISEL_DAEMON_TERMS";

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags flags = new OwnFlags(words);
        int idle = flags.number("idle", USUAL_IDLE_SECONDS);
        int warmUp = flags.number("warm-up", 0, USUAL_WARM_UP_SECONDS);
        List<String> action = flags.operands("daemon");
        if (action.size() != 1 || !List.of("start", "stop", "status").containsAll(action)) {
            throw new UsageError("daemon takes start, stop or status", "'gisel daemon --help' says more");
        }
        DaemonFolder folder = new DaemonFolder(place("daemon"));
        try {
            if (action.contains("start") && !console.variable(TERMS).isEmpty()) {
                return serve(folder, Duration.ofSeconds(idle), Duration.ofSeconds(warmUp), console);
            }
            return switch (action.get(0)) {
                case "start" -> start(folder, List.of("--idle=" + idle, "--warm-up=" + warmUp), console);
                case "stop" -> stop(folder, console);
                default -> {
                    console.print(folder.holder()
                            .map(daemon -> "the daemon, process " + daemon.pid() + ", does not answer\n")
                            .orElse("no daemon is running\n"));
                    yield FAILED;
                }
            };
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private static Path place(String name) {
        String path = System.getProperty("gisel." + name);
        if (path == null) {
            throw new UsageError("the daemon needs the launcher", "run 'gisel daemon' as a command of its own");
        }
        return Path.of(path);
    }

    private static int start(DaemonFolder folder, List<String> flags, Console console) throws IOException {
        if (folder.holder().isEmpty()) {
            folder.create();
            ProcessBuilder builder = new ProcessBuilder(
                            "perl",
                            place("client").toString(),
                            "detach",
                            place("launcher").toString(),
                            "daemon",
                            "start")
                    .directory(folder.path().toFile())
                    .redirectError(folder.log().toFile());
            builder.command().addAll(flags);
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().put("LC_ALL", "C.UTF-8");
            builder.environment().put("PERL_BADLANG", "0");
            Process daemon = builder.start();
            if (daemon.inputReader(StandardCharsets.UTF_8).lines().anyMatch(READY::equals)) {
                console.print("started the daemon as process " + daemon.pid() + "\n");
                return DONE;
            }
        }
        Optional<ProcessHandle> other = folder.holder();
        if (other.isEmpty()) {
            console.printError("gisel: error: the daemon did not start\n" + Files.readString(folder.log()));
            return FAILED;
        }
        console.print("the daemon is already running as process " + other.get().pid() + "\n");
        return DONE;
    }

    private static int serve(DaemonFolder folder, Duration idle, Duration warmUp, Console console)
            throws IOException, InterruptedException {
        Optional<DaemonFolder.Claim> claim = folder.claim();
        if (claim.isEmpty()) {
            console.printError("another process holds " + folder.path() + "\n");
            return FAILED;
        }
        Path root = place("root");
        List<Path> sources = ShellWords.split(System.getProperty("gisel.sources", "")).stream()
                .map(root::resolve)
                .toList();
        Build build = new Build(Path.of(System.getProperty("java.class.path")), sources);
        Daemon daemon = new Daemon(claim.get(), build, console.variable(TERMS), idle);
        new WarmUp(root.resolve("examples")).runFor(warmUp);
        // Fails, and so ends the daemon, if 'start' was interrupted.
        console.print(READY + "\n");
        daemon.awaitEnd();
        return DONE;
    }

    private static int stop(DaemonFolder folder, Console console) throws IOException, InterruptedException {
        Optional<ProcessHandle> daemon = folder.holder();
        if (daemon.isPresent()) {
            daemon.get().destroy();
            long start = System.nanoTime();
            while (folder.holder().equals(daemon)) {
                if (System.nanoTime() - start > TIME_TO_STOP.toNanos()) {
                    daemon.get().destroyForcibly();
                }
                Thread.sleep(POLL_MILLISECONDS);
            }
        }
        console.print(daemon.isPresent() ? "stopped the daemon\n" : "no daemon is running\n");
        return DONE;
    }
}
