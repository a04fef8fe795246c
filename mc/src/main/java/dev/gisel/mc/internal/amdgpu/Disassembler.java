package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads bytes that are written as numbers. An instruction may span lines, but not the brackets around a group of bytes.
 * After a fault it goes on after the group, or at the next line if every instruction has had one of its own; otherwise
 * it stops, since there is no telling where the next one starts.
 */
final class Disassembler {
    private record Written(byte value, SourceLine line, int column, boolean isFirstOfRow) {}

    private static final Pattern TOKEN = Pattern.compile("#.*|[\\[\\]]|[^\\s,#\\[\\]]+");

    private final Dialect dialect;
    private final Listener listener;
    private final Deque<Written> waiting = new ArrayDeque<>();
    private @Nullable InputError openBracket;
    private boolean isAtRowStart;
    private boolean isInRows = true;
    private boolean skipsRow;
    private boolean hasStopped;
    private int lastLineAtFault;

    Disassembler(Dialect dialect, Listener listener) {
        this.dialect = dialect;
        this.listener = listener;
    }

    void read(BufferedReader in) throws IOException {
        Lines lines = new Lines(in);
        for (SourceLine line = lines.next(); line != null && !hasStopped; line = lines.next()) {
            isAtRowStart |= openBracket == null;
            Matcher tokens = TOKEN.matcher(line.text());
            try {
                while (tokens.find() && !tokens.group().startsWith("#") && !hasStopped) {
                    take(new Token(tokens.group(), tokens.start() + 1), line);
                }
            } catch (Fault fault) {
                listener.problem(Diagnostic.Severity.ERROR, fault.in(line));
                return;
            }
        }
        decodeWhileMoreThan(0);
        if (openBracket != null && !hasStopped) {
            listener.problem(Diagnostic.Severity.ERROR, openBracket);
        }
    }

    private void take(Token token, SourceLine line) {
        if (token.is(openBracket == null ? "[" : "]")) {
            decodeWhileMoreThan(0);
            openBracket =
                    openBracket == null ? new Fault(token.column(), "this bracket is never closed").in(line) : null;
            isAtRowStart = true;
            return;
        }
        if (!token.isNumber() || token.isFloat() || Long.compareUnsigned(token.integer(), 0xff) > 0) {
            decodeWhileMoreThan(0);
            throw token.unexpected("a byte, such as 0x7e");
        }
        skipsRow &= !isAtRowStart;
        if (!skipsRow) {
            waiting.add(new Written((byte) token.integer(), line, token.column(), isAtRowStart));
        }
        isAtRowStart = false;
        decodeWhileMoreThan(Decoder.LONGEST - 1);
    }

    private void decodeWhileMoreThan(int count) {
        while (waiting.size() > count && !hasStopped) {
            Written first = waiting.getFirst();
            byte[] bytes = new byte[waiting.size()];
            int at = 0;
            for (Written each : waiting) {
                bytes[at++] = each.value;
            }
            isInRows &= first.isFirstOfRow;
            Decoder decoder = new Decoder(dialect, bytes, first.column);
            try {
                listener.instruction(decoder.decode(), first.line);
                for (int taken = 0; taken < decoder.size(); taken++) {
                    boolean startsRow = waiting.removeFirst().isFirstOfRow;
                    isInRows &= taken == 0 || !startsRow;
                }
            } catch (Fault fault) {
                listener.problem(Diagnostic.Severity.ERROR, fault.in(first.line));
                skipRow(first.line);
            }
        }
    }

    private void skipRow(SourceLine line) {
        // Each report repeats its line, so a line's second is the last.
        hasStopped = (!isInRows && openBracket == null) || line.number() == lastLineAtFault;
        lastLineAtFault = line.number();
        do {
            waiting.removeFirst();
        } while (!waiting.isEmpty() && !waiting.getFirst().isFirstOfRow);
        skipsRow = waiting.isEmpty();
    }
}
