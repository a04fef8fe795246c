package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** Reads one function for tests. */
public final class Mir {
    private Mir() {}

    /** Reads a function of one block with these instructions, for gfx900. */
    public static MachineFunction block(String instructions) {
        return function("gfx900", "name: f\nbody: |\n  bb.0:\n" + instructions.indent(4));
    }

    public static MachineFunction function(String gpu, String text) {
        try {
            MirReader reader = new MirReader(new BufferedReader(new StringReader(text)));
            FunctionParser parser = new FunctionParser(Objects.requireNonNull(reader.next()));
            return parser.parse(parser.irFunction(reader.module()), new AmdgpuTarget().subtarget("amdgcn", gpu, ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> instructions(MachineFunction function) {
        return function.blocks().stream()
                .flatMap(block -> block.instrs().stream())
                .map(Instr::toString)
                .toList();
    }
}
