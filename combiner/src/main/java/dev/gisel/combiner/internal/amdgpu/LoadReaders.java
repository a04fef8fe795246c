package dev.gisel.combiner.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Planner;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads that take over the extension or the insertion that reads them. */
final class LoadReaders {
    private static final long LOW_HALF = 0xffff;
    private static final long HIGH_HALF = 0xffff0000L;

    /** How far a load is moved down at most, which keeps the question's cost constant. */
    private static final int MOST_PASSED = 64;

    private LoadReaders() {}

    static Optional<Planner.Plan> signExtension(Instr extension) {
        Instr load = extension.reg(1).def();
        Opcode signed = load == null ? null : signedForm(load, extension.imm(2));
        if (load == null || signed == null || !load.reg(0).hasOneUse()) {
            return Optional.empty();
        }
        return Optional.of(b -> {
            extension.erase();
            load.setOpcode(signed);
            load.setReg(0, extension.reg(0));
            load.changed();
        });
    }

    private static @Nullable Opcode signedForm(Instr load, long bits) {
        return switch (AmdgpuOp.of(load)) {
            case G_AMDGPU_BUFFER_LOAD_UBYTE -> bits == 8 ? AmdgpuOp.G_AMDGPU_BUFFER_LOAD_SBYTE : null;
            case G_AMDGPU_BUFFER_LOAD_USHORT -> bits == 16 ? AmdgpuOp.G_AMDGPU_BUFFER_LOAD_SSHORT : null;
            case G_AMDGPU_S_BUFFER_LOAD_UBYTE -> bits == 8 ? AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_SBYTE : null;
            case G_AMDGPU_S_BUFFER_LOAD_USHORT -> bits == 16 ? AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_SSHORT : null;
            default -> null;
        };
    }

    /** A pair of halves of which one is kept by a mask, and the other is loaded. */
    static Optional<Planner.Plan> insertion(Instr cast) {
        Instr or = cast.type(1) == S32 ? cast.reg(1).def(G_OR) : null;
        if (or == null || !Gpu.of(cast).loadsKeepOtherHalf()) {
            return Optional.empty();
        }
        return insertion(cast, or.reg(1), or.reg(2)).or(() -> insertion(cast, or.reg(2), or.reg(1)));
    }

    private static Optional<Planner.Plan> insertion(Instr cast, Reg kept, Reg inserted) {
        Reg shifted = operandBeside(inserted, G_SHL, 16);
        boolean isHigh = shifted != null;
        Reg bits = operandBeside(kept, G_AND, isHigh ? LOW_HALF : HIGH_HALF);
        Instr old = bits == null ? null : bits.def(G_BITCAST);
        Reg half = shifted == null ? inserted : shifted;
        Reg signed = operandBeside(half, G_AND, LOW_HALF);
        Instr load = signed == null ? half.def(G_ZEXTLOAD) : signed.def(G_SEXTLOAD);
        Opcode opcode = load == null ? null : halfLoad(load, isHigh);
        if (old == null
                || load == null
                || opcode == null
                || old.type(1) != cast.type(0)
                || (!canMove(load, cast) && cast.function().corrects(Correction.HALF_LOAD_ORDER))) {
            return Optional.empty();
        }
        return Optional.of(b -> {
            b.instr(opcode)
                    .addDef(cast.reg(0))
                    .addUse(load.reg(1))
                    .addUse(old.reg(1))
                    .setMemOperands(load.memOperands());
            cast.erase();
        });
    }

    /** Returns the other operand, if the value is this operation with a copy of this constant, as banks leave it. */
    private static @Nullable Reg operandBeside(Reg value, Generic opcode, long constant) {
        Instr def = value.def(opcode);
        Bits second = def == null || def.reg(2).def(Generic.COPY) == null ? null : Values.constant(def.reg(2));
        return def != null && second != null && second.asUnsigned() == constant ? def.reg(1) : null;
    }

    private static @Nullable Opcode halfLoad(Instr load, boolean isHigh) {
        int size = load.memOperands().isEmpty() ? 0 : load.memOperand().type().size();
        if (load.is(G_SEXTLOAD)) {
            return size != 8 ? null : isHigh ? AmdgpuOp.G_AMDGPU_LOAD_D16_HI_I8 : AmdgpuOp.G_AMDGPU_LOAD_D16_LO_I8;
        }
        return switch (size) {
            case 8 -> isHigh ? AmdgpuOp.G_AMDGPU_LOAD_D16_HI_U8 : AmdgpuOp.G_AMDGPU_LOAD_D16_LO_U8;
            case 16 -> isHigh ? AmdgpuOp.G_AMDGPU_LOAD_D16_HI : AmdgpuOp.G_AMDGPU_LOAD_D16_LO;
            default -> null;
        };
    }

    /** Whether loading again at a later instruction gives the same value, and nothing can tell. */
    private static boolean canMove(Instr load, Instr place) {
        Instr passed = load;
        for (int count = 0; passed != null && count < MOST_PASSED && !DeadCode.hasEffects(passed); count++) {
            passed = passed.next();
            if (passed == place) {
                return true;
            }
        }
        return false;
    }
}
