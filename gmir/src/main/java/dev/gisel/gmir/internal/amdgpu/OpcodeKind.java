package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Opcode;

/** The words of {@link OpcodeInfo#kinds()}, which are the same in all releases. */
public enum OpcodeKind {
    SALU("salu"),
    VALU("valu"),
    SOP1("sop1"),
    SOP2("sop2"),
    SOPC("sopc"),
    SOPK("sopk"),
    SOPP("sopp"),
    VOP1("vop1"),
    VOP2("vop2"),
    VOPC("vopc"),
    VOP3("vop3"),
    VOP3P("vop3p"),
    VINTRP("vintrp"),
    SDWA("sdwa"),
    DPP("dpp"),
    MUBUF("mubuf"),
    MTBUF("mtbuf"),
    SMEM("smem"),
    MIMG("mimg"),
    VIMAGE("vimage"),
    VSAMPLE("vsample"),
    EXPORT("export"),
    FLAT("flat"),
    DS("ds"),
    LDSDIR("ldsdir"),
    VINTERP("vinterp"),
    COUNTS_AS_VECTOR_MEMORY("vmcnt"),
    NEEDS_WQM("wqm"),
    DISABLES_WQM("exact"),
    RETURNING_ATOMIC("returns-old"),
    NEVER_UNIFORM("divergent");

    private final String word;

    OpcodeKind(String word) {
        this.word = word;
    }

    public boolean includes(Opcode opcode) {
        return opcode.info().kinds().contains(word);
    }
}
