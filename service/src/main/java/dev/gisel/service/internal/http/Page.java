package dev.gisel.service.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.api.internal.explain.Explanation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of the page, and the view of a pipeline as one file that needs no service. */
public final class Page {
    private static final String OWN = "/dev/gisel/service/page/";
    private static final String EDITOR = "/META-INF/resources/webjars/codemirror/5.65.19/";
    private static final List<String> VIEW_SCRIPTS =
            List.of("markup.js", "lineage.js", "graph.js", "column.js", "view.js");
    private static final List<String> OTHER_FILES = List.of(
            "view.css",
            "page.css",
            "page.js",
            "editors.js",
            "messages.js",
            "requests.js",
            "address.js",
            "examples.json",
            "openapi.json");
    private static final List<String> EDITOR_FILES =
            List.of("lib/codemirror.js", "lib/codemirror.css", "addon/mode/simple.js");
    private static final List<String> EXAMPLES = List.of(
            "tfe.mir",
            "d16.mir",
            "strict-wqm.mir",
            "waterfall.mir",
            "scaled-sum.mir",
            "trailing-zeros.mir",
            "wrong.rules");

    private Page() {}

    /** Returns each file by its path in a URL. Nothing else is ever served. */
    static Map<String, byte[]> files() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("/", read(OWN + "index.html"));
        Stream.concat(VIEW_SCRIPTS.stream(), OTHER_FILES.stream())
                .forEach(name -> files.put("/" + name, read(OWN + name)));
        EXAMPLES.forEach(name -> files.put("/examples/" + name, read(OWN + "examples/" + name)));
        EDITOR_FILES.forEach(name -> files.put("/editor/" + name, read(EDITOR + name)));
        return files;
    }

    static String contentType(String path) {
        return switch (path.substring(path.lastIndexOf('.') + 1)) {
            case "/" -> "text/html; charset=utf-8";
            case "css" -> "text/css; charset=utf-8";
            case "js" -> "text/javascript; charset=utf-8";
            case "json" -> "application/json";
            default -> "text/plain; charset=utf-8";
        };
    }

    /** Returns the document that {@code gisel explain --html} writes. It opens on the instruction of a line, unless that is 0. */
    public static String standalone(Explanation explanation, int line, List<String> messages) throws IOException {
        // With no '<' left, nothing in the data can close its script element.
        String data = new ObjectMapper()
                .writeValueAsString(Map.of("trace", explanation, "messages", messages, "line", line))
                .replace("<", "\\u003c");
        return text("standalone.html")
                .replace("/*style*/", text("view.css"))
                .replace("/*script*/", VIEW_SCRIPTS.stream().map(Page::text).collect(Collectors.joining()))
                .replace("/*data*/", data);
    }

    private static String text(String name) {
        return new String(read(OWN + name), UTF_8);
    }

    private static byte[] read(String resource) {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(resource), resource)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
