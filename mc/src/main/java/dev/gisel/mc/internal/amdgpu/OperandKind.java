package dev.gisel.mc.internal.amdgpu;

/** The kinds of operand that a slot may take or not, each with its letter in the tables. */
enum OperandKind {
    VECTOR('v', "a vector register"),
    ODD_VECTOR('u', "a tuple that starts at an odd register"),
    HIGH_VECTOR('w', "a register above v127"),
    SCALAR('s', "a scalar register"),
    VCC('c', "vcc"),
    M0('m', "m0"),
    NULL('n', "null"),
    EXEC('e', "exec"),
    APERTURE('a', "an aperture"),
    FLAG('f', "a condition flag"),
    LDS_DIRECT('d', "lds_direct"),
    INLINE('i', "an inline constant"),
    LITERAL('l', "a literal constant");

    final char letter;
    final String description;

    OperandKind(char letter, String description) {
        this.letter = letter;
        this.description = description;
    }

    static OperandKind ofScalar(String name) {
        return switch (name) {
            case "vcc", "vcc_lo", "vcc_hi" -> VCC;
            case "m0" -> M0;
            case "null" -> NULL;
            case "exec", "exec_lo", "exec_hi" -> EXEC;
            case "src_vccz", "src_execz", "src_scc", "src_pops_exiting_wave_id" -> FLAG;
            case "src_lds_direct" -> LDS_DIRECT;
            default -> name.startsWith("src_") ? APERTURE : SCALAR;
        };
    }
}
