package dev.gisel.semantics.internal.fuzz.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT_32BIT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.FLAT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.GLOBAL;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.LOCAL;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.PRIVATE;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.semantics.internal.fuzz.draw.Catalog;
import dev.gisel.semantics.internal.fuzz.draw.Dice;
import dev.gisel.semantics.internal.fuzz.draw.Figure;
import dev.gisel.semantics.internal.fuzz.draw.Repertoire;
import dev.gisel.semantics.internal.fuzz.draw.Sorts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A callable function for one GPU, whose arguments and results are in registers. */
final class AmdgpuRepertoire implements Repertoire {
    /** The registers below it hold the stack's descriptor and pointers, and the return address. */
    private static final int FIRST_SCALAR = 36;

    private static final int SCALARS = 64;
    private static final int VECTORS = 256;
    private static final String HEADING = """
            machineFunctionInfo:
              scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3'
              stackPtrOffsetReg: '$sgpr32'
              frameOffsetReg: '$sgpr33'
            """;

    /** Before GFX9, a cast to a flat address reads the apertures through these. */
    private static final String APERTURES =
            "  argumentInfo:\n    queuePtr: { reg: '$sgpr6_sgpr7' }\n    implicitArgPtr: { reg: '$sgpr8_sgpr9' }\n";

    private final Gpu gpu;
    private final List<Space> spaces = new ArrayList<>();

    AmdgpuRepertoire(Gpu gpu) {
        this.gpu = gpu;
        spaces.addAll(Collections.nCopies(3, new Space(GLOBAL, true, true)));
        spaces.addAll(Collections.nCopies(2, new Space(LOCAL, true, true)));
        spaces.addAll(Collections.nCopies(2, new Space(PRIVATE, true, false)));
        spaces.addAll(Collections.nCopies(2, new Space(CONSTANT, false, false)));
        spaces.add(new Space(CONSTANT_32BIT, false, false));
        if (gpu.has("flat-address-space")) {
            spaces.add(new Space(FLAT, true, true));
        }
    }

    @Override
    public String heading(Dice dice) {
        List<String> off = new ArrayList<>();
        if (dice.oneIn(3)) {
            off.addAll(List.of("fp32-input-denormals", "fp32-output-denormals"));
        }
        // Where halves are computed as floats, the interpreter overstates what a flushed one leaves undefined.
        if (dice.oneIn(8) && gpu.has("16-bit-insts")) {
            off.addAll(List.of("fp64-fp16-input-denormals", "fp64-fp16-output-denormals"));
        }
        for (String mode : List.of("ieee", "dx10-clamp")) {
            if (dice.oneIn(6) && gpu.generation() < 12) {
                off.add(mode);
            }
        }
        return off.stream()
                .map(mode -> "    " + mode + ": false\n")
                .collect(Collectors.joining(
                        "",
                        HEADING + (gpu.generation() < 9 ? APERTURES : "") + (off.isEmpty() ? "" : "  mode:\n"),
                        ""));
    }

    @Override
    public boolean holds(LLT type) {
        int size = type.size();
        return size % 32 == 0
                && (size <= 384 || size == 512 || size == 1024)
                && (!type.isVector()
                        || type.elementSize() == 16
                        || type.elementSize() == 32
                        || type.elementSize() == 64);
    }

    @Override
    public String input(boolean isUniform, int first, int dwords) {
        return isUniform ? tuple("sgpr", FIRST_SCALAR + within(SCALARS, first, dwords), dwords) : output(first, dwords);
    }

    @Override
    public String output(int first, int dwords) {
        return tuple("vgpr", within(VECTORS, first, dwords), dwords);
    }

    private static int within(int registers, int first, int dwords) {
        return first % registers + dwords > registers ? 0 : first % registers;
    }

    private static String tuple(String file, int first, int dwords) {
        StringJoiner names = new StringJoiner("_", "$", "");
        for (int index = first; index < first + dwords; index++) {
            names.add(file + index);
        }
        return names.toString();
    }

    @Override
    public String ending(List<String> outputs) {
        return "SI_RETURN" + outputs.stream().map(" implicit "::concat).collect(Collectors.joining(","));
    }

    @Override
    public boolean isUniform(Bank bank) {
        return bank == Banks.SGPR;
    }

    @Override
    public List<Space> spaces() {
        return spaces;
    }

    @Override
    public Divergence divergence() {
        return new Divergence(
                Sorts.integer(gpu.waveSize()),
                call("if"),
                call("else"),
                call("if.break"),
                call("loop"),
                call("end.cf"));
    }

    /** Returns the opcode and first operand of a call of an intrinsic. */
    static String call(String shortName) {
        Intrinsic intrinsic = Intrinsics.amdgcn(shortName);
        return intrinsic.opcode().name() + " " + intrinsic;
    }

    @Override
    public boolean admits(String name, List<LLT> types) {
        return Support.admits(gpu, name, types);
    }

    @Override
    public String operations() {
        return Catalog.rowsBeside(AmdgpuRepertoire.class).replace("MASK", "i" + gpu.waveSize());
    }

    @Override
    public Map<String, Figure> figures() {
        Map<String, Figure> figures = new HashMap<>(new WaveFigures(gpu).all());
        figures.putAll(SystemFigures.ALL);
        return figures;
    }

    @Override
    public Set<String> unjudged() {
        return SystemFigures.UNJUDGED;
    }

    @Override
    public List<String> readOnlyMarks() {
        return List.of("\"amdgpu-noclobber\"");
    }
}
