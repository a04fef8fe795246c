package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import java.util.HashMap;
import java.util.Map;

/** What an instruction means to the wave modes. */
enum Role {
    NONE,
    /** Takes differences between the lanes of a quad. */
    DERIVES,
    /** Must not run in helper lanes, like a store. */
    EXACT_ONLY,
    /** Exports colours that the lanes of a quad have exchanged. */
    DUAL_SOURCE_EXPORT,
    /** Spreads one value over a quad. */
    QUAD_LOAD("LDS_PARAM_LOAD", "LDS_DIRECT_LOAD", "DS_PARAM_LOAD", "DS_DIRECT_LOAD"),
    WQM_MARK("WQM"),
    SOFT_WQM_MARK("SOFT_WQM"),
    STRICT_WQM_MARK("STRICT_WQM"),
    STRICT_WWM_MARK("STRICT_WWM"),
    SET_INACTIVE("V_SET_INACTIVE_B32"),
    LIVE_QUERY("SI_PS_LIVE", "SI_LIVE_MASK"),
    KILL("SI_KILL_I1_TERMINATOR", "SI_KILL_I1_PSEUDO"),
    KILL_BY_COMPARE("SI_KILL_F32_COND_IMM_TERMINATOR", "SI_KILL_F32_COND_IMM_PSEUDO"),
    DEMOTE("SI_DEMOTE_I1"),
    SETS_EXEC("SI_INIT_EXEC", "SI_INIT_EXEC_FROM_INPUT", "SI_INIT_WHOLE_WAVE"),
    ENTERS_STRICT("ENTER_STRICT_WWM", "ENTER_STRICT_WQM"),
    EXITS_STRICT("EXIT_STRICT_WWM", "EXIT_STRICT_WQM");

    // The operands of SET_INACTIVE.
    static final int ACTIVE_VALUE = 2;
    static final int INACTIVE_VALUE = 4;
    static final int ACTIVE_LANES = 5;

    private static final Map<String, Role> BY_OPCODE = new HashMap<>();
    private static final long FIRST_DUAL_SOURCE_TARGET = 21;

    static {
        for (Role role : values()) {
            for (String opcode : role.opcodes.split(" ", 0)) {
                BY_OPCODE.put(opcode, role);
            }
        }
    }

    private final String opcodes;

    Role(String... opcodes) {
        this.opcodes = String.join(" ", opcodes);
    }

    static Role of(Instr instr) {
        Opcode opcode = instr.opcode();
        Role named = BY_OPCODE.get(opcode.name());
        if (named != null) {
            return named;
        }
        if (OpcodeKind.NEEDS_WQM.includes(opcode)) {
            return DERIVES;
        }
        if (OpcodeKind.EXPORT.includes(opcode)
                && (instr.imm(0) == FIRST_DUAL_SOURCE_TARGET || instr.imm(0) == FIRST_DUAL_SOURCE_TARGET + 1)) {
            return DUAL_SOURCE_EXPORT;
        }
        return OpcodeKind.DISABLES_WQM.includes(opcode) ? EXACT_ONLY : NONE;
    }

    boolean endsLanes() {
        return this == KILL || this == KILL_BY_COMPARE || this == DEMOTE;
    }
}
