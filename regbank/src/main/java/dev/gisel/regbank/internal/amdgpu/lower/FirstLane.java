package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.regbank.internal.RegBankSelect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Makes a vector register scalar by reading its first active lane. That is right only if all lanes agree. */
public final class FirstLane {
    private FirstLane() {}

    /** Makes an operand scalar, unless it already is. */
    public static void readOperand(Instr instr, int index, BiFunction<Builder, Reg, Reg> reader) {
        if (Banks.of(instr.reg(index)) != SGPR) {
            requireDwords(instr, instr.reg(index));
            instr.setReg(index, reader.apply(Builder.at(instr), instr.reg(index)));
        }
    }

    static void requireDwords(Instr instr, Reg reg) {
        if (reg.size() > 32 && reg.size() % 32 != 0) {
            throw RegBankSelect.cannotMap(
                    instr, reg + " must be scalar, and its type " + reg.type() + " is no whole number of dwords", "");
        }
    }

    public static Reg read(Builder builder, Reg value) {
        LLT type = value.type();
        if (Banks.of(value) == SGPR) {
            return value;
        }
        Reg source = Banks.of(value) == VGPR ? value : builder.copy(VGPR.of(type), value);
        if (type.size() <= 32) {
            return readDword(builder, source);
        }
        boolean viaDwords = type.isVector() && type.element() != S32;
        LLT ofDwords = viaDwords ? LLT.vector(type.size() / 32, S32) : type;
        List<Reg> dwords = new ArrayList<>();
        for (Reg dword : builder.unmerge(VGPR.of(S32), source)) {
            dwords.add(readDword(builder, dword));
        }
        Reg merged = builder.merge(SGPR.of(ofDwords), dwords);
        return viaDwords ? builder.bitcast(SGPR.of(type), merged) : merged;
    }

    private static Reg readDword(Builder builder, Reg source) {
        RegClass vector = RegClasses.get("vgpr_32");
        RegClass present = source.regClass();
        if (present == null || !vector.includes(present)) {
            source.setRegClass(vector);
        }
        Reg result = builder.regFor(RegClasses.get("sreg_32_xm0"));
        result.setType(source.type());
        return builder.emit(Opcodes.get("V_READFIRSTLANE_B32"), result, source);
    }
}
