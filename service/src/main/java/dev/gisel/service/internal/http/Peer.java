package dev.gisel.service.internal.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.server.HttpChannel;

/** Finds out whether a client still waits for its reply. Jetty does not look at a connection until it writes to it. */
final class Peer {
    private static final String INTERIM_REPLY = "HTTP/1.1 100 Continue\r\n\r\n";

    private Peer() {}

    /**
     * A client that has only shut its sending side looks the same as one that has left, until something is sent to it. So
     * such a one gets an interim reply, and the next call finds the connection reset if nobody took that.
     */
    static boolean hasGone(HttpChannel http) {
        SocketChannel socket = (SocketChannel) http.getEndPoint().getTransport();
        try {
            if (http.getRequest().getHttpVersion() == HttpVersion.HTTP_1_1 && hasEnded(socket)) {
                socket.write(ByteBuffer.wrap(INTERIM_REPLY.getBytes(US_ASCII)));
            }
            return !socket.isOpen();
        } catch (IOException reset) {
            return true;
        }
    }

    /** Reads nothing, since the client's next request may be there already. */
    private static boolean hasEnded(SocketChannel socket) throws IOException {
        try (Selector selector = Selector.open()) {
            socket.register(selector, SelectionKey.OP_READ);
            return selector.selectNow() > 0 && socket.socket().getInputStream().available() == 0;
        }
    }
}
