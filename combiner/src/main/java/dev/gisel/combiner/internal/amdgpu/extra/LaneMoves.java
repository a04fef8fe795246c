package dev.gisel.combiner.internal.amdgpu.extra;

import dev.gisel.gmir.internal.amdgpu.AmdgpuBits;
import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.analysis.TargetBits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;

/** The intrinsics whose result is, in each lane, some lane's value of an operand. Known bits see through them. */
final class LaneMoves implements TargetBits {
    static final LaneMoves INSTANCE = new LaneMoves();
    private static final int FIRST_ARGUMENT = 2;

    private LaneMoves() {}

    /** Returns how many of the first arguments may become the result. Whole wave mode also reads the inactive one. */
    private static int movedArguments(Instr instr) {
        return switch (instr.intrinsicName()) {
            case "llvm.amdgcn.readfirstlane",
                    "llvm.amdgcn.readlane",
                    "llvm.amdgcn.wwm",
                    "llvm.amdgcn.strict.wwm",
                    "llvm.amdgcn.wqm",
                    "llvm.amdgcn.softwqm",
                    "llvm.amdgcn.strict.wqm" -> 1;
            case "llvm.amdgcn.set.inactive", "llvm.amdgcn.set.inactive.chain.arg" -> 2;
            default -> 0;
        };
    }

    static boolean isMoved(Operand use) {
        int moved = movedArguments(use.instr());
        return moved > 0 && use.index() < FIRST_ARGUMENT + moved;
    }

    @Override
    public KnownBits bits(Instr instr, BitQuery operands) {
        int moved = movedArguments(instr);
        if (moved == 0) {
            return AmdgpuBits.INSTANCE.bits(instr, operands);
        }
        KnownBits active = operands.bits(instr.reg(FIRST_ARGUMENT));
        return moved == 1 ? active : active.either(operands.bits(instr.reg(FIRST_ARGUMENT + 1)));
    }

    @Override
    public int signBits(Instr instr, BitQuery operands) {
        int moved = movedArguments(instr);
        if (moved == 0) {
            return AmdgpuBits.INSTANCE.signBits(instr, operands);
        }
        int active = operands.signBits(instr.reg(FIRST_ARGUMENT));
        return moved == 1 ? active : Math.min(active, operands.signBits(instr.reg(FIRST_ARGUMENT + 1)));
    }
}
