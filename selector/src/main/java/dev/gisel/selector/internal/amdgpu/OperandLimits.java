package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the operands that an instruction cannot have. Built-in patterns never make them, but users' rules may. */
final class OperandLimits {
    private OperandLimits() {}

    /** Continues "the rule applies, but ...", or returns empty. */
    static String faultOf(Instr instr) {
        if (instr.is(Generic.COPY)) {
            Banks to = Banks.of(instr.reg(0));
            return Banks.of(instr.reg(1)) == Banks.VGPR && to == Banks.SGPR
                    ? "it puts a value for each lane into a scalar register; say in 'match' which banks it is for"
                    : "";
        }
        if (instr.isGeneric() || instr.opcode() instanceof Generic) {
            return "";
        }
        Gpu gpu = Gpu.of(instr);
        String feature = OpcodeFeatures.missing(instr.opcode(), gpu);
        if (!feature.isEmpty()) {
            return gpu.processor() + " has no " + instr.opcode().name() + ", which needs the feature " + feature;
        }
        for (int index = instr.defCount(); index < instr.explicitCount(); index++) {
            RegClass demanded = gpu.operandClass(instr.opcode(), index);
            boolean isReg = instr.operand(index).isReg();
            boolean takesNumber = demanded == null || RegClasses.hasSgprs(demanded);
            if (isReg ? demanded == null : !takesNumber) {
                return "operand " + index + " of " + instr.opcode().name() + " must be "
                        + (isReg ? "a number" : "a register");
            }
        }
        return excessOfScalars(instr, gpu);
    }

    private static String excessOfScalars(Instr instr, Gpu gpu) {
        Set<Reg> scalars = new HashSet<>();
        Set<Long> literals = new HashSet<>();
        for (int index = instr.defCount(); index < instr.operandCount(); index++) {
            Operand operand = instr.operand(index);
            RegClass demanded = operand.isImplicit() ? null : gpu.operandClass(instr.opcode(), index);
            if (operand.isImm() && demanded != null && !isInline(operand.imm(), instr, demanded, gpu)) {
                literals.add(operand.imm());
            } else if (operand.isUse()
                    && (operand.isImplicit()
                            ? operand.reg().overlaps(Registers.VCC)
                            : Banks.of(operand.reg()) == Banks.SGPR || Banks.of(operand.reg()) == Banks.VCC)) {
                scalars.add(operand.reg());
            }
        }
        String name = instr.opcode().name();
        List<String> kinds = instr.info().kinds();
        boolean isLong = kinds.contains("vop3") || kinds.contains("vop3p");
        int mostLiterals = isLong && gpu.generation() < 10 ? 0 : 1;
        if (literals.size() > mostLiterals) {
            return name + " has room for " + (mostLiterals == 0 ? "no" : "one")
                    + " number beyond the inline constants on " + gpu.processor()
                    + "; move it into a register by S_MOV_B32";
        }
        int most = name.matches("V_(LSHL|LSHR|ASHR)REV_.64.*") ? 1 : ConstantBus.limit(gpu);
        int count = scalars.size() + literals.size();
        return kinds.contains("valu") && !name.contains("LANE") && count > most
                ? name + " would read " + count + " scalar values, and on " + gpu.processor() + " it can read " + most
                : "";
    }

    private static boolean isInline(long value, Instr instr, RegClass demanded, Gpu gpu) {
        int width = instr.opcode().name().contains("F16") ? 16 : demanded.size();
        return ConstantBus.isInline(value, width, gpu);
    }
}
