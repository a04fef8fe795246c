package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.Banks.AGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.regbank.internal.amdgpu.lower.ScalarMemory;
import org.jspecify.annotations.Nullable;

/** Where a row wants one register operand. Rows spell it as a letter. */
enum Placement {
    SCALAR('s'),
    VECTOR('v'),
    ACCUMULATOR('a'),
    LANE_MASK('c'),
    /** A lane mask for a boolean, else a VGPR. */
    VECTOR_UNIT('x'),
    /** Wherever it is. */
    STAYS('='),
    /** Scalar by reading the first lane: the program promises that all lanes agree. */
    FIRST_LANE('f'),
    /** Scalar by a waterfall loop. */
    WATERFALL('w'),
    /** On the bank of the first source. */
    LIKE_SOURCE('o'),
    /** On the bank that all the instruction's registers share, or in a VGPR if they differ. */
    JOINED('j'),
    /** An address: wherever it is if a buffer instruction can take it, else in a VGPR. */
    ADDRESS('p'),
    /** Not looked at. */
    UNTOUCHED('-');

    private final char letter;

    Placement(char letter) {
        this.letter = letter;
    }

    static Placement of(char letter) {
        for (Placement place : values()) {
            if (place.letter == letter) {
                return place;
            }
        }
        throw new IllegalArgumentException("no place is spelled " + letter);
    }

    /** Returns the bank for a register of an instruction, or null to leave it. For {@link #JOINED} see {@link #joined}. */
    @Nullable
    Banks bankFor(Instr instr, Reg reg) {
        return switch (this) {
            case SCALAR -> SGPR;
            case VECTOR -> VGPR;
            case ACCUMULATOR -> AGPR;
            case LANE_MASK -> VCC;
            case VECTOR_UNIT -> reg.type() == S1 ? VCC : VGPR;
            case STAYS -> presentOr(VGPR, reg);
            case FIRST_LANE, WATERFALL -> presentOr(SGPR, reg);
            case LIKE_SOURCE -> presentOr(VGPR, instr.reg(instr.defCount()));
            case JOINED -> joined(instr);
            case ADDRESS ->
                ScalarMemory.isGlobal(reg.type().addressSpace())
                                && !Gpu.of(instr).usesFlatForGlobal()
                        ? presentOr(VGPR, reg)
                        : VGPR;
            case UNTOUCHED -> null;
        };
    }

    private static Banks presentOr(Banks otherwise, Reg reg) {
        Banks present = Banks.of(reg);
        return present == null ? otherwise : present;
    }

    private static Banks joined(Instr instr) {
        Banks shared = null;
        for (int index = 0; index < instr.operandCount(); index++) {
            Banks bank = instr.operand(index).isReg() ? Banks.of(instr.reg(index)) : null;
            if (bank != null && shared != null && bank != shared) {
                return VGPR;
            }
            shared = bank == null ? shared : bank;
        }
        return shared == null || shared == VCC ? VGPR : shared;
    }
}
