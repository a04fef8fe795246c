package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Assembly text as one function of selected MIR, so that the interpreter can run it. */
public final class AssemblyAsMir {
    /** A right instruction of which MIR cannot say for sure what it does. */
    public static final class Unmodelled extends InputError {
        private static final long serialVersionUID = 1;

        Unmodelled(SourceLine line, String what) {
            super(line, what + " is not modelled");
        }
    }

    private static final String HEADING = "---\nname: assembly\nbody: |\n  bb.0:\n";
    private static final int HEADING_LINES = (int) HEADING.lines().count();

    private final Dialect dialect;
    private final List<AluInstruction> instructions = new ArrayList<>();
    private final List<SourceLine> lines = new ArrayList<>();
    private final StringBuilder mir = new StringBuilder(HEADING);

    /** Throws an input error at the first line that is at fault, or else at the first that is not modelled. */
    public AssemblyAsMir(Gpu gpu, BufferedReader text, Consumer<InputError> warned) throws IOException {
        dialect = new Dialect(gpu);
        Listener collector = new Listener() {
            @Override
            public void instruction(AluInstruction instruction, SourceLine line) {
                instructions.add(instruction);
                lines.add(line);
            }

            @Override
            public void other(String line) {}

            @Override
            public void problem(Diagnostic.Severity severity, InputError problem) {
                if (severity == Diagnostic.Severity.ERROR) {
                    throw problem;
                }
                warned.accept(problem);
            }
        };
        new Assembler(dialect, collector).read(text);
        for (int index = 0; index < instructions.size(); index++) {
            mir.append("    ")
                    .append(new MirWriter(instructions.get(index), lines.get(index), gpu).text())
                    .append('\n');
        }
    }

    public String mir() {
        return mir + "...\n";
    }

    /** Moves an error from a line of the MIR to the line that it was made from. */
    public InputError asWritten(InputError error) {
        int index = error.line().number() - HEADING_LINES - 1;
        return new InputError(
                index >= 0 && index < lines.size() ? lines.get(index) : SourceLine.NONE,
                error.getMessage(),
                error.hint());
    }

    /** Returns MIR's name for a register such as {@code v0} or {@code s[0:1]}, and any other text as it is. */
    public String registerInMir(String name) {
        Tokens tokens = new Tokens(new Lexer().tokens(name));
        try {
            String inMir = MirWriter.nameOf(new RegisterParser(tokens, dialect).register());
            return inMir != null && tokens.peek().isEnd() ? inMir : name;
        } catch (Fault noRegister) {
            return name;
        }
    }
}
