package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.PerRelease;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;

/** AMDGPU's own generic opcodes. */
@SuppressWarnings("ImmutableEnumChecker") // The facts never change once they are read.
public enum AmdgpuOp implements Opcode {
    G_AMDGPU_ATOMIC_CMPXCHG,
    G_AMDGPU_BUFFER_ATOMIC_ADD,
    G_AMDGPU_BUFFER_ATOMIC_AND,
    G_AMDGPU_BUFFER_ATOMIC_CMPSWAP,
    G_AMDGPU_BUFFER_ATOMIC_COND_SUB_U32,
    G_AMDGPU_BUFFER_ATOMIC_DEC,
    G_AMDGPU_BUFFER_ATOMIC_FADD,
    G_AMDGPU_BUFFER_ATOMIC_FMAX,
    G_AMDGPU_BUFFER_ATOMIC_FMIN,
    G_AMDGPU_BUFFER_ATOMIC_INC,
    G_AMDGPU_BUFFER_ATOMIC_OR,
    G_AMDGPU_BUFFER_ATOMIC_SMAX,
    G_AMDGPU_BUFFER_ATOMIC_SMIN,
    G_AMDGPU_BUFFER_ATOMIC_SUB,
    G_AMDGPU_BUFFER_ATOMIC_SUB_CLAMP_U32,
    G_AMDGPU_BUFFER_ATOMIC_SWAP,
    G_AMDGPU_BUFFER_ATOMIC_UMAX,
    G_AMDGPU_BUFFER_ATOMIC_UMIN,
    G_AMDGPU_BUFFER_ATOMIC_XOR,
    G_AMDGPU_BUFFER_LOAD,
    G_AMDGPU_BUFFER_LOAD_FORMAT,
    G_AMDGPU_BUFFER_LOAD_FORMAT_D16,
    G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE,
    G_AMDGPU_BUFFER_LOAD_FORMAT_TFE,
    G_AMDGPU_BUFFER_LOAD_SBYTE,
    G_AMDGPU_BUFFER_LOAD_SBYTE_TFE,
    G_AMDGPU_BUFFER_LOAD_SSHORT,
    G_AMDGPU_BUFFER_LOAD_SSHORT_TFE,
    G_AMDGPU_BUFFER_LOAD_TFE,
    G_AMDGPU_BUFFER_LOAD_UBYTE,
    G_AMDGPU_BUFFER_LOAD_UBYTE_TFE,
    G_AMDGPU_BUFFER_LOAD_USHORT,
    G_AMDGPU_BUFFER_LOAD_USHORT_TFE,
    G_AMDGPU_BUFFER_STORE,
    G_AMDGPU_BUFFER_STORE_BYTE,
    G_AMDGPU_BUFFER_STORE_FORMAT,
    G_AMDGPU_BUFFER_STORE_FORMAT_D16,
    G_AMDGPU_BUFFER_STORE_SHORT,
    G_AMDGPU_BVH8_INTERSECT_RAY,
    G_AMDGPU_BVH_DUAL_INTERSECT_RAY,
    G_AMDGPU_BVH_INTERSECT_RAY,
    G_AMDGPU_CLAMP,
    G_AMDGPU_COPY_SCC_VCC,
    G_AMDGPU_COPY_VCC_SCC,
    G_AMDGPU_CVT_F32_UBYTE0,
    G_AMDGPU_CVT_F32_UBYTE1,
    G_AMDGPU_CVT_F32_UBYTE2,
    G_AMDGPU_CVT_F32_UBYTE3,
    G_AMDGPU_CVT_PK_I16_I32,
    G_AMDGPU_FFBH_U32,
    G_AMDGPU_FFBL_B32,
    G_AMDGPU_FLAT_LOAD_MONITOR,
    G_AMDGPU_FMAX3,
    G_AMDGPU_FMAXIMUM3,
    G_AMDGPU_FMAX_LEGACY,
    G_AMDGPU_FMED3,
    G_AMDGPU_FMIN3,
    G_AMDGPU_FMINIMUM3,
    G_AMDGPU_FMIN_LEGACY,
    G_AMDGPU_GLOBAL_LOAD_MONITOR,
    G_AMDGPU_INTRIN_IMAGE_LOAD,
    G_AMDGPU_INTRIN_IMAGE_LOAD_D16,
    G_AMDGPU_INTRIN_IMAGE_LOAD_NORET,
    G_AMDGPU_INTRIN_IMAGE_STORE,
    G_AMDGPU_INTRIN_IMAGE_STORE_D16,
    G_AMDGPU_LOAD_D16_HI,
    G_AMDGPU_LOAD_D16_HI_I8,
    G_AMDGPU_LOAD_D16_HI_U8,
    G_AMDGPU_LOAD_D16_LO,
    G_AMDGPU_LOAD_D16_LO_I8,
    G_AMDGPU_LOAD_D16_LO_U8,
    G_AMDGPU_MAD_I64_I32,
    G_AMDGPU_MAD_U64_U32,
    G_AMDGPU_RCP_IFLAG,
    G_AMDGPU_READANYLANE,
    G_AMDGPU_SMAX3,
    G_AMDGPU_SMED3,
    G_AMDGPU_SMIN3,
    G_AMDGPU_SPONENTRY,
    G_AMDGPU_S_BUFFER_LOAD,
    G_AMDGPU_S_BUFFER_LOAD_SBYTE,
    G_AMDGPU_S_BUFFER_LOAD_SSHORT,
    G_AMDGPU_S_BUFFER_LOAD_UBYTE,
    G_AMDGPU_S_BUFFER_LOAD_USHORT,
    G_AMDGPU_S_BUFFER_PREFETCH,
    G_AMDGPU_S_MUL_I64_I32,
    G_AMDGPU_S_MUL_U64_U32,
    G_AMDGPU_TBUFFER_LOAD_FORMAT,
    G_AMDGPU_TBUFFER_LOAD_FORMAT_D16,
    G_AMDGPU_TBUFFER_STORE_FORMAT,
    G_AMDGPU_TBUFFER_STORE_FORMAT_D16,
    G_AMDGPU_UMAX3,
    G_AMDGPU_UMED3,
    G_AMDGPU_UMIN3,
    G_AMDGPU_WAVE_ADDRESS,
    G_AMDGPU_WHOLE_WAVE_FUNC_RETURN,
    G_AMDGPU_WHOLE_WAVE_FUNC_SETUP,
    G_SI_CALL,
    /** No opcode: what {@link #of} gives for all others. */
    OTHER;

    // LLVM has no d16 load with TFE; ours has the operands of its neighbour.
    private final PerRelease<OpcodeInfo> facts =
            name().equals("OTHER") ? Generic.OTHER.facts() : Opcodes.facts(name().replace("_D16_TFE", "_TFE"));

    /** Returns the instruction's opcode for a {@code switch}. */
    public static AmdgpuOp of(Instr instr) {
        return instr.opcode() instanceof AmdgpuOp op ? op : OTHER;
    }

    @Override
    public PerRelease<OpcodeInfo> facts() {
        return facts;
    }

    @Override
    public int floatTypes() {
        return switch (this) {
            case G_AMDGPU_BUFFER_ATOMIC_FADD,
                    G_AMDGPU_BUFFER_ATOMIC_FMAX,
                    G_AMDGPU_BUFFER_ATOMIC_FMIN,
                    G_AMDGPU_CLAMP,
                    G_AMDGPU_CVT_F32_UBYTE0,
                    G_AMDGPU_CVT_F32_UBYTE1,
                    G_AMDGPU_CVT_F32_UBYTE2,
                    G_AMDGPU_CVT_F32_UBYTE3,
                    G_AMDGPU_FMAX3,
                    G_AMDGPU_FMAXIMUM3,
                    G_AMDGPU_FMAX_LEGACY,
                    G_AMDGPU_FMED3,
                    G_AMDGPU_FMIN3,
                    G_AMDGPU_FMINIMUM3,
                    G_AMDGPU_FMIN_LEGACY -> 1;
            case G_AMDGPU_RCP_IFLAG -> 3;
            default -> 0;
        };
    }
}
