package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.List;

/** The lines of one function in a MIR file, not yet parsed, and the number of the first. */
public record Document(int firstLine, List<String> lines) {
    SourceLine line(int index) {
        return new SourceLine(firstLine + index, lines.get(index));
    }
}
