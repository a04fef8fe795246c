package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.util.List;

/** A process of {@code gisel serve} on a free port. */
public final class Service implements AutoCloseable {
    private final Process process;
    private final URI address;

    public Service() throws IOException {
        this("");
    }

    public Service(String javaOptions, String... flags) throws IOException {
        ProcessBuilder serve = new ProcessBuilder(Project.launcher().toString(), "serve", "--port", "0");
        serve.command().addAll(List.of(flags));
        serve.environment().merge("GISEL_JAVA_OPTS", javaOptions, (usual, more) -> usual + " " + more);
        process = serve.redirectError(ProcessBuilder.Redirect.INHERIT).start();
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
