package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class ServiceTest {
    @Test
    void sigtermLetsARunningRequestFinish() throws Exception {
        String body = "{\"cpu\": \"gfx900\", \"mir\": \"name: f\\nbody: |\\n  bb.0:\\n    S_ENDPGM 0\"}";
        try (Service service = new Service();
                Socket socket = new Socket(
                        service.address().getHost(), service.address().getPort())) {
            BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            socket.getOutputStream()
                    .write(("POST /v1/passes HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: "
                                    + body.length() + "\r\n\r\n")
                            .getBytes(UTF_8));
            assertThat(replies.readLine()).as("the request has begun").contains("100 Continue");

            service.process().toHandle().destroy();
            while (takesConnections(service)) {
                Thread.sleep(10);
            }
            socket.getOutputStream().write(body.getBytes(UTF_8));

            assertThat(replies.lines()).contains("HTTP/1.1 200 OK").anyMatch(line -> line.contains("S_ENDPGM"));
        }
    }

    private static boolean takesConnections(Service service) {
        try (Socket probe =
                new Socket(service.address().getHost(), service.address().getPort())) {
            return probe.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
