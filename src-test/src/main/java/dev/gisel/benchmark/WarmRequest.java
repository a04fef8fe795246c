package dev.gisel.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.test.Project;
import dev.gisel.test.Service;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One request to a warm service, as its client waits for it, against a whole llc process on the same file. */
final class WarmRequest {
    private static final int WARM_UP = 3_000;
    private static final int PAIRS = 41;

    private WarmRequest() {}

    static Pairs measure() throws IOException {
        Path file = Project.shared("rules/sample.mir");
        Contest contest = Workloads.threePasses(file);
        byte[] body = new ObjectMapper()
                .writeValueAsBytes(Map.of(
                        "mir", Files.readString(file),
                        "cpu", "gfx900",
                        "passes", List.of("legalizer", "regbankselect", "instruction-select")));
        try (Service service = new Service()) {
            return Pairs.take(
                    WARM_UP,
                    PAIRS,
                    () -> new Sample(
                            seconds(service, body),
                            Sample.peakOf(service.process().pid())),
                    () -> Sample.take(contest.llvm(), contest.folder()));
        }
    }

    /** Throws unless the reply is a success. */
    private static double seconds(Service service, byte[] body) throws IOException {
        long start = System.nanoTime();
        HttpURLConnection connection = (HttpURLConnection)
                service.address().resolve("/v1/passes").toURL().openConnection();
        connection.setDoOutput(true);
        connection.getOutputStream().write(body);
        try (InputStream reply = connection.getInputStream()) {
            reply.readAllBytes();
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
