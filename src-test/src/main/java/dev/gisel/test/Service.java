package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;

/** A process of {@code gisel serve} on a free port. */
public final class Service implements AutoCloseable {
    private final Process process;
    private final URI address;

    public Service() throws IOException {
        process = new ProcessBuilder(Project.launcher().toString(), "serve", "--port", "0")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String greeting = process.inputReader(UTF_8).readLine();
        if (greeting == null) {
            throw new IOException("gisel serve ended without printing its address");
        }
        address = URI.create(greeting.substring(greeting.indexOf("http://")));
    }

    public URI address() {
        return address;
    }

    public Process process() {
        return process;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
