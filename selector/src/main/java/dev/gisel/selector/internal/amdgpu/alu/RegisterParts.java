package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.Classes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * The lines of rules that take registers apart and together: {@code COPY.sub0}, {@code REG_SEQUENCE} of a low and a high
 * part, and {@code IMPLICIT_DEF}.
 */
public final class RegisterParts {
    private static final Map<String, Integer> SOURCE_COUNTS = Map.of("COPY", 1, "REG_SEQUENCE", 2, "IMPLICIT_DEF", 0);
    private static final Map<String, SubRegIndex> PARTS =
            Map.of("sub0", SubRegs.SUB0, "sub1", SubRegs.SUB1, "lo16", SubRegs.LO16, "hi16", SubRegs.HI16);
    private static final Map<String, RegClass> CLASSES = Map.of(
            "low",
            Dwords.SCALAR_LOW_HALF,
            "high",
            Dwords.SREG_32_XM0,
            "sgpr_32",
            Dwords.SGPR_32,
            "vgpr_32",
            Classes.VGPR_32);

    private RegisterParts() {}

    /** A plain {@code COPY} is left to the patterns for copies. */
    public static boolean includes(String name) {
        return name.startsWith("COPY.") || name.equals("REG_SEQUENCE") || name.equals("IMPLICIT_DEF");
    }

    /** Says what is wrong with a line, or returns empty. */
    public static String misfit(MirLine line, String stem, List<String> options) {
        for (String option : options) {
            if (!PARTS.containsKey(option) && !CLASSES.containsKey(option)) {
                return "'." + option + "' is none of " + new TreeSet<>(PARTS.keySet()) + " and "
                        + new TreeSet<>(CLASSES.keySet());
            }
        }
        int count = Objects.requireNonNull(SOURCE_COUNTS.get(stem));
        boolean fits = line.results().size() == 1
                && line.sources().size() == count
                && line.registers().size() == count + 1;
        return fits ? "" : stem + " makes one value of " + count + " register(s)";
    }

    public static Reg emit(InstrWriter out, Sink.Line line, String stem, List<String> options) {
        Destination to = line.results().get(0);
        Reg result = to instanceof Reg given ? given : out.newReg(to);
        SubRegIndex part = null;
        for (String option : options) {
            RegClass wanted = CLASSES.get(option);
            if (wanted == null) {
                part = PARTS.get(option);
            } else {
                out.constrain(result, wanted);
            }
        }
        List<Operand> sources = line.sources();
        if (sources.isEmpty()) {
            return out.derived(Generic.IMPLICIT_DEF).def(out.constrain(result)).result();
        }
        Reg first = sources.get(0).reg();
        if (sources.size() == 1) {
            Refusal.unless(
                    part == null || part.offset() + part.size() <= first.size(),
                    "it copies a part that its source lacks");
            return Dwords.part(out, result, first, part);
        }
        Refusal.unless(result.size() == 32 || result.size() == 64, "REG_SEQUENCE joins two halves or two dwords");
        return result.size() == 32
                ? Dwords.halves(out, result, first, sources.get(1).reg())
                : Dwords.pair(out, result, first, sources.get(1).reg());
    }
}
