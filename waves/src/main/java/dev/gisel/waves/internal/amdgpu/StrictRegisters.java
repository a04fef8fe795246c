package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Liveness;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The pass {@code si-pre-allocate-wwm-regs}. A value of a strict region lives in lanes that are off elsewhere, which a
 * register allocator does not see. So such values get VGPRs that nothing else uses, and those are reserved.
 */
public final class StrictRegisters implements Pass {
    private static final NamedRule RULE = NamedRule.of("reserve-vgpr");
    private static final NamedRule IN_PLACE = NamedRule.of("write-in-place");
    private static final String SPILL_SWITCH = "amdgpu-prealloc-sgpr-spill-vgprs";

    @Override
    public void run(MachineFunction function, PassContext context) {
        if (function.blocks().isEmpty()) {
            return;
        }
        Map<Reg, Instr> values = strictValues(function, context);
        for (Map.Entry<Reg, Instr> value : values.entrySet()) {
            if (value.getKey().hasOneDef()) {
                context.trace().step(IN_PLACE, value.getValue());
                value.setValue(InPlaceWrites.rewrite(value.getValue(), value.getKey(), values.keySet()));
            }
        }
        values.keySet().removeIf(merged -> merged.def() == null);
        Liveness liveness = new Liveness(function);
        LivenessFlags.clearKills(function, Set.of());
        LivenessFlags.markDead(function.regs(), liveness);
        if (values.isEmpty()) {
            return;
        }
        FreeVgprs free = new FreeVgprs(function, liveness);
        Map<Reg, Reg> chosen = new LinkedHashMap<>();
        for (Map.Entry<Reg, Instr> value : values.entrySet()) {
            context.pollCancellation();
            Reg physical = free.take(value.getKey());
            if (physical == null) {
                throw new PassFailure(
                        value.getValue(),
                        "cannot allocate",
                        "no unused VGPR is left for " + value.getKey() + ", which a strict mode computes");
            }
            chosen.put(value.getKey(), physical);
        }
        for (Map.Entry<Reg, Reg> choice : chosen.entrySet()) {
            Instr definition = Objects.requireNonNull(values.get(choice.getKey()));
            context.trace().step(RULE, definition);
            if (context.trace().isOn()) {
                context.trace().note(definition, choice.getKey() + " gets " + choice.getValue());
            }
            replace(choice.getKey(), choice.getValue());
        }
        reserve(function, new LinkedHashSet<>(chosen.values()));
    }

    /** Returns the virtual VGPRs that strict regions write, each with its first such definition. */
    private static Map<Reg, Instr> strictValues(MachineFunction function, PassContext context) {
        boolean withSpills =
                context.options().isOn(SPILL_SWITCH) || function.ir().hasAttribute(SPILL_SWITCH);
        Map<Reg, Instr> values = new LinkedHashMap<>();
        for (Block block : function.flowOrder()) {
            boolean strict = false;
            for (Instr instr : block) {
                context.pollCancellation();
                Role role = Role.of(instr);
                strict = role == Role.ENTERS_STRICT || (strict && role != Role.EXITS_STRICT);
                boolean counts = instr.opcode().name().equals("SI_SPILL_S32_TO_VGPR") ? withSpills : strict;
                for (Reg result : counts ? instr.results() : List.<Reg>of()) {
                    if (holdsVgprs(result)) {
                        values.putIfAbsent(result, instr);
                    }
                }
            }
        }
        values.keySet().removeIf(StrictRegisters::feedsPhi);
        return values;
    }

    private static boolean holdsVgprs(Reg reg) {
        RegClass regClass = reg.regClass();
        return regClass != null
                && RegClasses.hasVgprs(regClass)
                && !RegClasses.hasAgprs(regClass)
                && regClass.size() >= 16;
    }

    private static boolean feedsPhi(Reg reg) {
        for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
            if (use.instr().isPhi()) {
                return true;
            }
        }
        return false;
    }

    private static void replace(Reg virtual, Reg physical) {
        List<Operand> operands = virtual.defs();
        operands.addAll(virtual.uses());
        for (Operand operand : operands) {
            SubRegIndex part = operand.subReg();
            operand.setSubReg(null);
            operand.setReg(part == null ? physical : Objects.requireNonNull(Registers.part(physical, part)));
        }
    }

    private static void reserve(MachineFunction function, Set<Reg> registers) {
        FunctionInfo info = FunctionInfo.of(function);
        Yaml reserved = info.get(FreeVgprs.RESERVED);
        for (Reg reg : registers) {
            reserved = reserved.plus(Yaml.quoted(reg.toString()));
        }
        info.set(FreeVgprs.RESERVED, reserved);
    }
}
