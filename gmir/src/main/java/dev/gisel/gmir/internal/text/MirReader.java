package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Limits;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.module.IrLines;
import dev.gisel.gmir.internal.module.IrModule;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Cuts a MIR file into its IR module and its functions, one at a time. */
public final class MirReader {
    private static final List<String> IR_OPENERS =
            List.of("define ", "declare ", "target ", "source_filename", "; ModuleID", "attributes ", "@", "BC");

    /** Functions stream, so only the first can say which release wrote the file. */
    private static final int LINES_SEARCHED = 5000;

    private final Deque<Document> ahead = new ArrayDeque<>();
    private final BufferedReader in;
    private final IrModule module;
    private @Nullable String line;
    private int number;

    /** Reads up to the first function. */
    public MirReader(BufferedReader in) throws IOException {
        this.in = in;
        advance();
        if (line != null && line.startsWith("\uFEFF")) {
            line = line.substring(1);
        }
        while (line != null
                && (isBlankOrComment(line) || line.startsWith("%YAML") || (line.startsWith(";") && !isIr(line)))) {
            advance();
        }
        if (line == null) {
            throw new InputError(
                    new SourceLine(1, ""),
                    "the file is empty: it has no function",
                    "a function starts with '---', then 'name:' and 'body: |'");
        }
        if (line.indexOf('\0') >= 0 && !isIr(line)) {
            throw new InputError(
                    new SourceLine(number, ""), "the file is not UTF-8 text", "if it is UTF-16, save it as UTF-8");
        }
        if (isIr(line.strip())) {
            throw new InputError(
                    new SourceLine(number, line.startsWith("BC") ? "" : line),
                    "this is LLVM IR, not MIR",
                    "'llc -global-isel -stop-before=legalizer' turns it into MIR");
        }
        module = isMarker(line, "---") && line.substring(3).strip().startsWith("|") ? readModule() : IrModule.NONE;
    }

    private static boolean isIr(String text) {
        for (String opener : IR_OPENERS) {
            if (text.startsWith(opener)) {
                return true;
            }
        }
        return false;
    }

    static boolean isBlankOrComment(String text) {
        int start = indentOf(text);
        return start == text.length() || text.charAt(start) == '#';
    }

    static int indentOf(String text) {
        int indent = 0;
        while (indent < text.length() && text.charAt(indent) <= ' ') {
            indent++;
        }
        return indent;
    }

    private static boolean isMarker(String text, String marker) {
        return text.startsWith(marker) && (text.length() == marker.length() || text.charAt(marker.length()) <= ' ');
    }

    private static boolean endsDocument(String text) {
        return isMarker(text, "---") || isMarker(text, "...");
    }

    private void advance() throws IOException {
        line = in.readLine();
        number++;
    }

    private IrModule readModule() throws IOException {
        List<String> lines = new ArrayList<>();
        IntArrayList numbers = new IntArrayList();
        int indent = -1;
        for (advance(); line != null && !endsDocument(line); advance()) {
            int own = indentOf(line);
            // A debug record and an attribute group start as a comment of the YAML does.
            if (own == line.length()
                    || line.charAt(own) != '#'
                    || line.startsWith("#dbg_", own)
                    || (own >= indent
                            && indent > 0
                            && own + 1 < line.length()
                            && Cursor.isDigit(line.charAt(own + 1)))) {
                indent = indent < 0 && own < line.length() ? own : indent;
                lines.add(line.substring(indent < 0 ? own : Math.min(own, indent)));
                numbers.add(number);
            }
        }
        return indent < 0 ? IrModule.NONE : new IrModule(new IrLines(lines, numbers.toArray(), indent));
    }

    public IrModule module() {
        return module;
    }

    /** Returns the oldest release that could have written the first functions. Ask before taking any. */
    public Release oldestWriter() throws IOException {
        for (int seen = 0; seen < LINES_SEARCHED; ) {
            Document document = read();
            if (document == null) {
                break;
            }
            ahead.add(document);
            for (String text : document.lines()) {
                Release writer = Dialects.writerOf(text);
                if (writer != null) {
                    return writer;
                }
                seen += text.startsWith(";", indentOf(text)) ? 0 : 1;
            }
        }
        return Release.DEFAULT;
    }

    /** Whether the functions that are left have no more than so many lines. */
    public boolean endsWithin(int limit) throws IOException {
        int count = 0;
        for (Document document : ahead) {
            count += document.lines().size();
        }
        for (Document next;
                count <= limit && (next = read()) != null;
                count += next.lines().size()) {
            ahead.add(next);
        }
        return count <= limit;
    }

    /** Returns the next function, or null after the last. */
    public @Nullable Document next() throws IOException {
        return ahead.isEmpty() ? read() : ahead.remove();
    }

    private @Nullable Document read() throws IOException {
        while (line != null && (endsDocument(line) || isBlankOrComment(line))) {
            advance();
        }
        if (line == null) {
            return null;
        }
        Document document = new Document(number, new ArrayList<>());
        for (; line != null && !endsDocument(line); advance()) {
            document.lines().add(line);
            if (document.lines().size() > Limits.FUNCTION_LINES) {
                throw new InputError(
                        document.line(0), "the function has more than " + Limits.FUNCTION_LINES + " lines");
            }
        }
        return document;
    }
}
