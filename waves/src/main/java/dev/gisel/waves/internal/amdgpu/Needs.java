package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;

/**
 * What one instruction says of modes by itself, as sets of them.
 *
 * @param own the modes in which its result is needed
 * @param ofSources the modes in which its sources are needed
 * @param ofBlock the plain modes that its block must be able to reach
 * @param barred the modes in which it must not run
 */
record Needs(int own, int ofSources, int ofBlock, int barred) {
    private static final int EXACT = Mode.EXACT.bit();
    private static final int WQM = Mode.WQM.bit();
    private static final Needs NONE = new Needs(0, 0, 0, 0);

    static Needs of(Instr instr) {
        return switch (Role.of(instr)) {
            case DERIVES -> hasHelperLanes(instr.function()) ? new Needs(0, WQM, 0, 0) : NONE;
            case WQM_MARK -> new Needs(WQM, 0, 0, 0);
            case QUAD_LOAD -> new Needs(Mode.STRICT_WQM.bit(), 0, 0, 0);
            case STRICT_WQM_MARK -> new Needs(0, Mode.STRICT_WQM.bit(), 0, 0);
            case STRICT_WWM_MARK -> new Needs(0, Mode.STRICT_WWM.bit(), 0, 0);
            // Its active value is for the active lanes only, so a strict need stops here.
            case SET_INACTIVE -> new Needs(0, 0, 0, Mode.STRICT);
            case DUAL_SOURCE_EXPORT -> new Needs(0, Mode.STRICT_WQM.bit(), EXACT, Mode.ANY & ~EXACT);
            case EXACT_ONLY -> new Needs(0, 0, EXACT, Mode.ANY & ~EXACT);
            case NONE -> writesOutputForHelpers(instr) ? new Needs(WQM, 0, 0, 0) : NONE;
            default -> NONE;
        };
    }

    /** Returns all the modes that it asks for. */
    int all() {
        return own | ofSources | ofBlock;
    }

    private static boolean hasHelperLanes(MachineFunction function) {
        return function.ir().callingConvention().equals("amdgpu_ps")
                && Gpu.of(function).has("extended-image-insts");
    }

    private static boolean writesOutputForHelpers(Instr instr) {
        for (int index = 0; index < instr.defCount(); index++) {
            if (instr.reg(index).isPhysical() && Banks.of(instr.reg(index)) != Banks.SGPR) {
                return instr.function().ir().hasAttribute("amdgpu-ps-wqm-outputs");
            }
        }
        return false;
    }
}
