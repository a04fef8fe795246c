package dev.gisel.service.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.service.internal.http.Client.Answer;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadTest {
    private static final int CLIENTS = 32;
    private static final int WARM_UP = 2_000;
    private static final int REQUESTS = 10_000;

    /** Less than half a kilobyte a request, which any text or table that is kept would exceed. */
    private static final long HEAP_SLACK_BYTES = 4 << 20;

    /** A kind of request, and what tells its answer from any other's. NAME is new in each. */
    private record Kind(Map<String, Object> fields, int status, String expected) {}

    private static final String NAMED = Client.MIR.replace("count", "NAME");

    private static final String OWN_RULE = """
            rule NAME
              match %r:_(s32) = G_CTTZ %x(s32)
              into
                %r:_(s32) = G_CTPOP %x
            """;

    private static final String CYCLE = """
            rule up-NAME
              for G_AND when type0 = s16
              do widen type0 s32
            rule down
              for G_AND when type0 = s32
              do narrow type0 s16
            """;

    private static final Kind[] KINDS = {
        new Kind(Map.of("rules", OWN_RULE, "trace", true), 200, ".*G_CTPOP.*\"rule\":\"NAME\".*"),
        new Kind(Map.of("rules", CYCLE, "mir", NAMED.replace("G_CTTZ", "G_AND %x,")), 422, ".*up-NAME\\b.*"),
        new Kind(Map.of("rules", OWN_RULE.replace("G_CTPOP", "G_NAME")), 422, ".*rules:4:\\d+: error: .*G_NAME.*"),
        new Kind(Map.of("mir", NAMED), 200, "(?s).*name: +NAME\\b.*G_AMDGPU_FFBL_B32.*"),
        new Kind(Map.of("mir", NAMED, "trace", true), 200, ".*\"name\":\"NAME\".*"),
        new Kind(Map.of("mir", NAMED, "triple", "amdgcn-NAME"), 200, ".*name: +NAME\\b.*"),
        new Kind(Map.of("mir", Client.MIR.replace("G_CTTZ", "G_NAME")), 422, ".*mir:6:17: error: .*G_NAME.*"),
        new Kind(Map.of("NAME", 1), 400, ".*unknown field 'NAME'.*"),
        new Kind(Map.of("mir", " ".repeat(Client.ROOMY.bodyBytes())), 413, ".*--max-body.*"),
    };

    @Test
    void manyClientsEachGetTheirOwnAnswerAndTheHeapStaysFlat() throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try (Client client = new Client(Client.ROOMY)) {
            ask(clients, client, 0, WARM_UP);
            long before = liveHeap();
            ask(clients, client, WARM_UP, WARM_UP + REQUESTS);
            assertThat(liveHeap() - before).isLessThan(HEAP_SLACK_BYTES);
        } finally {
            clients.shutdownNow();
        }
    }

    private static void ask(ExecutorService clients, Client client, int from, int to) throws Exception {
        for (Future<Object> done : clients.invokeAll(IntStream.range(from, to)
                .<Callable<Object>>mapToObj(number -> Executors.callable(() -> askOne(client, number)))
                .toList())) {
            done.get();
        }
    }

    private static void askOne(Client client, int number) {
        Kind kind = KINDS[number % KINDS.length];
        String name = "n" + number;
        Answer answer = client.post("/v1/passes", Client.body(kind.fields).replace("NAME", name));
        assertThat(answer.status()).as(answer::toString).isEqualTo(kind.status);
        assertThat(answer.body().toString()).matches(kind.expected.replace("NAME", name));
    }

    private static long liveHeap() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
