package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Opcode;

/** What the bits of {@link OpcodeInfo#targetFlags()} mean. */
public enum OpcodeKind {
    SALU(0),
    VALU(1),
    SOP1(2),
    SOP2(3),
    SOPC(4),
    SOPK(5),
    SOPP(6),
    VOP1(7),
    VOP2(8),
    VOPC(9),
    VOP3(10),
    VOP3P(12),
    VINTRP(13),
    SDWA(14),
    DPP(15),
    MUBUF(17),
    MTBUF(18),
    SMEM(19),
    MIMG(20),
    VIMAGE(21),
    VSAMPLE(22),
    EXPORT(23),
    FLAT(24),
    DS(25),
    LDSDIR(28),
    VINTERP(29),
    COUNTS_AS_VECTOR_MEMORY(32),
    NEEDS_WQM(35),
    DISABLES_WQM(36),
    RETURNING_ATOMIC(58),
    NEVER_UNIFORM(61);

    private final long mask;

    OpcodeKind(int bit) {
        mask = 1L << bit;
    }

    public boolean includes(Opcode opcode) {
        return (opcode.info().targetFlags() & mask) != 0;
    }
}
