package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.HexFormat;
import java.util.function.BiConsumer;

/** What {@code llvm-mc} prints for a file. */
public final class Listing {
    /** The column of a comment, counted from after the tab that starts the line. */
    private static final int COMMENT_COLUMN = 40;

    private static final HexFormat BYTES = HexFormat.ofDelimiter(",").withPrefix("0x");

    private final StringBuilder text = new StringBuilder();

    private boolean hasFailed;
    private boolean differsFromLlvm;

    private Listing() {}

    /**
     * Assembles or disassembles.
     *
     * @param problems hears of each error and warning, in the file's order; it may throw to end the run
     */
    public static Listing of(McOptions options, BufferedReader in, BiConsumer<Diagnostic.Severity, InputError> problems)
            throws IOException {
        Listing listing = new Listing();
        listing.text.append(options.heading());
        Listener printer = new Listener() {
            @Override
            public void instruction(AluInstruction instruction, SourceLine line) {
                listing.print(instruction, options.showsEncoding());
            }

            @Override
            public void other(String line) {
                listing.text.append(line).append('\n');
            }

            @Override
            public void problem(Diagnostic.Severity severity, InputError problem) {
                problems.accept(severity, problem);
                listing.hasFailed |= severity == Diagnostic.Severity.ERROR;
            }
        };
        Dialect dialect = options.dialect();
        if (options.disassembles()) {
            new Disassembler(dialect, printer).read(in);
        } else {
            new Assembler(dialect, printer).read(in);
        }
        return listing;
    }

    private void print(AluInstruction instruction, boolean showsEncoding) {
        differsFromLlvm |= instruction.isMisreadByLlvm();
        String line = instruction.text();
        text.append('\t').append(line);
        if (showsEncoding) {
            differsFromLlvm |= !instruction.shown().equals(instruction.arguments());
            text.append(" ".repeat(Math.max(1, COMMENT_COLUMN - line.length()))).append("; encoding: [");
            BYTES.formatHex(text, instruction.bytes()).append(']');
        }
        text.append('\n');
    }

    /** Returns the lines that were not at fault. */
    public String text() {
        return text.toString();
    }

    /** Whether the disassembly shows what was read where LLVM shows something else. */
    public boolean differsFromLlvm() {
        return differsFromLlvm;
    }

    public boolean hasFailed() {
        return hasFailed;
    }
}
