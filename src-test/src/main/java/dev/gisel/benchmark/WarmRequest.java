package dev.gisel.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.test.Project;
import dev.gisel.test.Service;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One request to a warm service, as its client waits for it, against a whole llc process on the same file. */
final class WarmRequest {
    static final String NAME = "warm-request";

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
        List<Sample> gisel = new ArrayList<>();
        List<Sample> llvm = new ArrayList<>();
        try (Service service = new Service()) {
            for (int i = 0; i < WARM_UP; i++) {
                seconds(service, body);
            }
            for (int pair = 0; pair < PAIRS; pair++) {
                llvm.add(Sample.take(contest.llvm(), contest.folder()));
                gisel.add(new Sample(seconds(service, body), peakMegabytes(service.process())));
            }
        }
        return new Pairs(gisel, llvm);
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

    private static double peakMegabytes(Process process) throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024.0;
    }
}
