package dev.gisel.mc.internal.amdgpu;

import java.util.List;

/** Names the instructions that are not assembled, so that a refusal can say what it met. */
final class OtherClasses {
    private static final String HINT = "only the vector ALU is: VOP1, VOP2, VOPC, VOP3 and VOP3P";

    private record Spelled(String name, String pattern) {}

    private record Encoded(String name, int first, int last, String prefix) {}

    private static final List<Spelled> MNEMONICS = List.of(
            new Spelled("DPP", "v_.*_dpp8?"),
            new Spelled("SDWA", "v_.*_sdwa"),
            new Spelled("dual-issue (VOPD)", "v_dual_.*"),
            new Spelled("matrix (MAI)", "v_(mfma|smfmac|accvgpr)_.*"),
            new Spelled("interpolation (VINTRP and VINTERP)", "v_interp_.*"),
            new Spelled("scalar", "s_.*"),
            new Spelled("data share (DS)", "(ds|lds)_.*"),
            new Spelled("buffer", "t?buffer_.*"),
            new Spelled("flat memory", "(flat|global|scratch)_.*"),
            new Spelled("image", "image_.*"),
            new Spelled("export", "exp|export"));

    private static final List<Spelled> MODIFIERS = List.of(
            new Spelled("DPP", "quad_perm|dpp8|(row|wave)_.*|bank_mask"),
            new Spelled("SDWA", "(dst|src0|src1)_sel|dst_unused|sext"));

    private static final List<Encoded> PREFIXES = List.of(
            new Encoded("scalar", 8, 12, "10"),
            new Encoded("scalar", 8, 9, "110000"),
            new Encoded("scalar", 10, 12, "111101"),
            new Encoded("export", 8, 9, "110001"),
            new Encoded("export", 10, 12, "111110"),
            new Encoded("interpolation (VINTRP)", 8, 9, "110101"),
            new Encoded("interpolation (VINTRP)", 10, 10, "110010"),
            new Encoded("dual-issue (VOPD)", 11, 12, "110010"),
            new Encoded("interpolation (VINTERP)", 11, 12, "11001101"),
            new Encoded("data share (DS)", 11, 12, "11001110"),
            new Encoded("data share (DS)", 8, 12, "110110"),
            new Encoded("flat memory", 8, 11, "110111"),
            new Encoded("flat memory", 12, 12, "111011"),
            new Encoded("buffer", 8, 11, "111000"),
            new Encoded("buffer", 8, 11, "111010"),
            new Encoded("buffer", 12, 12, "110001"),
            new Encoded("image", 8, 11, "111100"),
            new Encoded("image", 12, 12, "110100"),
            new Encoded("image", 12, 12, "111001"));

    private static final int SDWA_CODE = 249;
    private static final List<Integer> DPP_CODES = List.of(233, 234, 250);

    private OtherClasses() {}

    static Fault refusal(String name, int column) {
        return new Fault(column, name + " instructions are not supported", HINT);
    }

    static void refuseMnemonic(String mnemonic, int column) {
        refuse(MNEMONICS, mnemonic, column);
    }

    static void refuseModifier(String modifier, int column) {
        refuse(MODIFIERS, modifier, column);
    }

    private static void refuse(List<Spelled> classes, String word, int column) {
        for (Spelled each : classes) {
            if (word.matches(each.pattern)) {
                throw refusal(each.name, column);
            }
        }
    }

    static void refuseWord(long word, int generation, int column) {
        for (Encoded each : PREFIXES) {
            if (generation >= each.first
                    && generation <= each.last
                    && Prefix.of(each.prefix).starts(word)) {
                throw refusal(each.name, column);
            }
        }
    }

    /** Some codes of the first source say that the instruction goes on in another format. */
    static void refuseSource(int code, int column) {
        if (code == SDWA_CODE || DPP_CODES.contains(code)) {
            throw refusal(code == SDWA_CODE ? "SDWA" : "DPP", column);
        }
    }
}
