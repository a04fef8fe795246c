package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Cycle;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each lane that leaves a loop the values of the round in which it left. */
public final class LateUses {
    private static final NamedRule VALUE = NamedRule.of("value-leaves-divergent-loop");
    private static final NamedRule BOOLEAN = NamedRule.of("boolean-leaves-divergent-loop");

    private LateUses() {}

    static void lower(
            MachineFunction function, Uniformity uniformity, List<Uniformity.LateUse> uses, PassContext context) {
        if (uses.isEmpty()) {
            return;
        }
        WaveMasks waveMasks = new WaveMasks(function);
        Map<Reg, Reg> kept = new HashMap<>();
        Map<Reg, Cycle> booleans = new LinkedHashMap<>();
        for (Uniformity.LateUse use : uses) {
            context.pollCancellation();
            Reg reg = use.reg();
            if (reg.type() == LLT.S1) {
                booleans.merge(reg, use.cycle(), (one, other) -> one.contains(other) ? one : other);
            } else if (reg.type().isValid()
                    && !uniformity.isDivergent(reg)
                    && !waveMasks.contains(reg)
                    && !kept.containsKey(reg)) {
                kept.put(reg, keepValue(reg, context.trace()));
            }
        }
        for (Reg reg : inLlvmsOrder(booleans.keySet())) {
            kept.put(reg, keepBoolean(reg, Objects.requireNonNull(booleans.get(reg)), uniformity, context.trace()));
        }
        for (Uniformity.LateUse use : uses) {
            Reg replacement = kept.get(use.reg());
            for (Operand operand : use.user().operands()) {
                if (replacement != null && operand.isUse() && operand.reg() == use.reg()) {
                    operand.setReg(replacement);
                    use.user().changed();
                }
            }
        }
    }

    // Any order is right. LLVM's follows a hash of the registers' numbers, and CHECK lines pin it.
    private static List<Reg> inLlvmsOrder(Set<Reg> regs) {
        int buckets = regs.size() < 3 ? 4 : 64;
        List<Reg> ordered = new ArrayList<>(regs);
        ordered.sort(Comparator.comparingInt(reg -> (reg.number() * 37) & (buckets - 1)));
        return ordered;
    }

    private static Reg keepValue(Reg reg, Trace trace) {
        trace.step(VALUE, Objects.requireNonNull(reg.def()));
        return copyForActiveLanes(reg, reg.type());
    }

    public static boolean isForActiveLanes(@Nullable Instr copy) {
        return copy != null
                && copy.is(Generic.COPY)
                && copy.operandCount() == 3
                && copy.reg(2).overlaps(Registers.EXEC);
    }

    // Reading exec makes the copy a vector one, which leaves alone the lanes that are gone.
    static Reg copyForActiveLanes(Reg reg, Destination kind) {
        Instr def = Objects.requireNonNull(reg.def());
        Reg copy = def.function().newReg(kind);
        LaneMask.afterDefinition(def)
                .instr(Generic.COPY)
                .addDef(copy)
                .addUse(reg)
                .addImplicitUse(Gpu.of(def).exec());
        return copy;
    }

    private static Reg keepBoolean(Reg reg, Cycle cycle, Uniformity uniformity, Trace trace) {
        Instr def = Objects.requireNonNull(reg.def());
        trace.step(BOOLEAN, def);
        LaneMask mask = new LaneMask(def, Gpu.of(def).boolClass(), Types.ANY1, uniformity);
        mask.reserve(def.block());
        for (Block entry : cycle.entries()) {
            for (Block predecessor : entry.predecessors()) {
                if (!cycle.contains(predecessor)) {
                    mask.leaveUndefined(predecessor);
                    break;
                }
            }
        }
        return mask.merge(def.block(), reg);
    }
}
