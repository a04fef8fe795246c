package dev.gisel.semantics.internal.fuzz.r600;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.gmir.internal.r600.R600Target;
import dev.gisel.semantics.internal.fuzz.draw.Dice;
import dev.gisel.semantics.internal.fuzz.draw.Repertoire;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One block, whose inputs and results are in the temporaries. What docs/r600.md lists as refused is not drawn. */
record R600Repertoire(Subtarget gpu) implements Repertoire {
    private static final int DWORDS = 4 * R600Facts.PAIRED_TEMPORARIES;

    private static final Pattern REFUSED = Pattern.compile(
            "G_(STRICT_.*|MEM.*|ATOMIC.*|VECREDUCE_F.*|BUILD_VECTOR_TRUNC|.*LROUND|.*LRINT|F(MIN|MAX)(IMUM.*|NUM_IEEE)"
                    + "|F(DIV|REM|SQRT|SIN|COS|EXP.*|LOG.*|POW.*|LDEXP|FREXP|MODF))");
    private static final Set<Generic> ON_SIGNS =
            Set.of(Generic.G_FNEG, Generic.G_FABS, Generic.G_FCOPYSIGN, Generic.G_IS_FPCLASS);

    @Override
    public String heading(Dice dice) {
        return "";
    }

    @Override
    public boolean holds(LLT type) {
        return type.size() == 32 || type.size() == 64 || type.size() == 128;
    }

    @Override
    public String input(boolean isUniform, int first, int dwords) {
        return output((isUniform ? DWORDS / 2 : 0) + first, dwords);
    }

    @Override
    public String output(int first, int dwords) {
        return R600Facts.temporary(first % DWORDS, dwords).toString();
    }

    @Override
    public String ending(List<String> outputs) {
        return "RETURN" + outputs.stream().map(" implicit "::concat).collect(Collectors.joining(","));
    }

    @Override
    public boolean isUniform(Bank bank) {
        return false;
    }

    @Override
    public List<Space> spaces() {
        Space global = new Space(R600Target.GLOBAL, true, false);
        return List.of(global, global, global, new Space(R600Target.PARAMETERS, false, false));
    }

    @Override
    public @Nullable Divergence divergence() {
        return null;
    }

    @Override
    public boolean admits(String name, List<LLT> types) {
        Generic opcode = Generic.spelled(name);
        if (opcode == null || REFUSED.matcher(name).matches()) {
            return false;
        }
        int widest = types.stream().mapToInt(LLT::elementSize).max().orElse(0);
        int widestFloat = types.stream()
                .filter(type -> type.kind() == LLT.Kind.FLOAT)
                .mapToInt(LLT::elementSize)
                .max()
                .orElse(0);
        if (opcode == Generic.G_FMA) {
            return gpu.has("fmaf") && widest == 32;
        }
        if (opcode.floatTypes() != 0 && !ON_SIGNS.contains(opcode)) {
            return widestFloat <= 32 && widest <= 64;
        }
        return widest <= 64 || !name.matches("G_([SU](DIV|REM|DIVREM)|ROT[LR]|FSH[LR])");
    }
}
