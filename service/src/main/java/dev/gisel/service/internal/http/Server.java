package dev.gisel.service.internal.http;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP service. It keeps nothing of one request for the next. */
public final class Server implements AutoCloseable {
    /** Connections that may wait to be taken up. With fewer, a burst makes clients try again a second later. */
    private static final int BACKLOG = 1024;

    private static final int SECONDS_TO_SEND_LAST_REPLIES = 5;
    private static final String LOOPBACK = "(?i)(localhost|127(\\.[0-9]{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])";
    private static final Pattern LOOPBACK_HOST = Pattern.compile(LOOPBACK + "(:[0-9]+)?");

    private final InetAddress address;
    private final Exchanges exchanges;
    private final Javalin javalin;

    /** Starts to listen; port 0 picks a free one. */
    public Server(String host, int port, RequestLimits limits) throws IOException {
        this.address = InetAddress.getByName(host);
        this.exchanges = new Exchanges(limits);
        this.javalin = Javalin.create(config -> configure(config, port));
        addRoutes();
        try {
            javalin.start();
        } catch (JavalinException e) {
            exchanges.close();
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException("cannot listen on " + host + ":" + port + ": " + cause.getMessage(), e);
        }
        // Set only now: a server that failed to start cannot stop gracefully.
        javalin.jettyServer()
                .server()
                .setStopTimeout(
                        limits.time().plusSeconds(SECONDS_TO_SEND_LAST_REPLIES).toMillis());
    }

    private void configure(JavalinConfig config, int port) {
        config.showJavalinBanner = false;
        config.startupWatcherEnabled = false;
        config.http.disableCompression();
        config.http.prefer405over404 = true;
        config.jetty.threadPool = new QueuedThreadPool();
        config.jetty.modifyServer(server -> server.setErrorHandler(new ProtocolErrors()));
        config.jetty.addConnector((server, http) -> {
            ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
            connector.setHost(address.getHostAddress());
            connector.setPort(port);
            connector.setAcceptQueueSize(BACKLOG);
            return connector;
        });
    }

    private void addRoutes() {
        javalin.before(this::guard);
        for (Routes.Job job : Routes.JOBS) {
            javalin.post(job.path(), context -> context.future(() -> exchanges.begin(context, job)));
        }
        for (Routes.Fact fact : Routes.FACTS) {
            javalin.get(
                    fact.path(),
                    context -> fact.answer(context.queryParam("llvm")).send(context));
        }
        Page.files()
                .forEach((path, bytes) -> javalin.get(
                        path,
                        context -> context.contentType(Page.contentType(path)).result(bytes)));
        javalin.exception(
                Exception.class, (fault, context) -> HttpError.of(fault).reply().send(context));
        javalin.exception(
                HttpResponseException.class,
                (fault, context) -> new HttpError(
                                HttpStatus.forStatus(fault.getStatus()),
                                "there is no " + context.method() + " " + context.path(),
                                "/openapi.json describes the routes")
                        .reply()
                        .send(context));
    }

    /** On loopback, keeps out the pages of other sites, which a browser would let through by DNS rebinding or a form. */
    private void guard(Context context) {
        context.header("X-Content-Type-Options", "nosniff");
        context.header("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
        if (!address.isLoopbackAddress()) {
            return;
        }
        String host = String.valueOf(context.header("Host"));
        String origin = context.header("Origin");
        boolean ownOrigin = origin == null
                || origin.equals("http://" + host)
                || origin.matches("http://" + LOOPBACK + ":" + javalin.port());
        if (!LOOPBACK_HOST.matcher(host).matches() || !ownOrigin) {
            throw new HttpError(
                    HttpStatus.FORBIDDEN, "the request's Host or Origin is foreign", "use http://" + address() + "/");
        }
    }

    /** Returns {@code HOST:PORT}. */
    public String address() {
        String host = address.getHostAddress();
        return (address instanceof Inet6Address ? "[" + host + "]" : host) + ":" + javalin.port();
    }

    public void awaitStop() throws InterruptedException {
        javalin.jettyServer().server().join();
    }

    /** Takes no more requests, and lets the running ones finish. */
    @Override
    public void close() {
        javalin.stop();
        exchanges.close();
    }
}
