package dev.gisel.service.internal;

import dev.gisel.api.internal.UsageError;
import dev.gisel.service.internal.http.RequestLimits;
import dev.gisel.service.internal.http.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** {@code gisel serve}. */
final class ServeCommand implements Command {
    private static final int DEFAULT_PORT = 8719;
    private static final int HIGHEST_PORT = 65_535;
    private static final String HELP = """
            Usage: gisel serve [FLAGS]

            Serves the passes over HTTP, with a page at / and a description at /openapi.json.
            SIGTERM or Ctrl-C lets running requests finish.

              --port N           0 picks a free one; default: %d
              --host ADDRESS     default: 127.0.0.1. The service asks for no password
              --max-body BYTES   a larger request gets 413; default: %d
              --max-time MS      a slower request is cancelled and gets 503; default: %d
              --max-queue N      with this many waiting, the next gets 429; default: %d
              --max-memory MIB   a function, trace or output that grows larger gets 422; default: a sixth of
                                 each thread's share of the heap, and at most %d
              --threads N        how many requests to work on at once; default: all cores
            """;

    @Override
    public String help() {
        return HELP.formatted(
                DEFAULT_PORT,
                RequestLimits.DEFAULT_BODY_BYTES,
                RequestLimits.DEFAULT_MILLISECONDS,
                RequestLimits.DEFAULT_QUEUE,
                RequestLimits.MOST_DEFAULT_MIB);
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags flags = new OwnFlags(words);
        String host = flags.value("host");
        int port = port(flags.value("port"));
        int threads = flags.threads(console);
        RequestLimits limits = new RequestLimits(
                flags.number("max-body", RequestLimits.DEFAULT_BODY_BYTES),
                Duration.ofMillis(flags.number("max-time", RequestLimits.DEFAULT_MILLISECONDS)),
                flags.number("max-queue", RequestLimits.DEFAULT_QUEUE),
                threads,
                flags.number("max-memory", RequestLimits.defaultMemoryMiB(threads)));
        if (!flags.operands("serve").isEmpty()) {
            throw new UsageError("serve takes no file", "'gisel serve --help' lists the flags");
        }
        Server server = new Server(host.isEmpty() ? "127.0.0.1" : host, port, limits);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        console.print("gisel is serving at http://" + server.address() + "\n");
        try {
            server.awaitStop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return DONE;
    }

    private static int port(String value) {
        if (value.isEmpty()) {
            return DEFAULT_PORT;
        }
        if (!value.matches("[0-9]{1,5}") || Integer.parseInt(value) > HIGHEST_PORT) {
            throw new UsageError("--port cannot be '" + value + "'", "it takes a number from 0 to " + HIGHEST_PORT);
        }
        return Integer.parseInt(value);
    }
}
