package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.Set;

/** The physical registers that are more than storage, and those that a function must leave as it found them. */
final class SpecialRegisters {
    private static final Set<String> AMBIENT = Set.of("exec", "mode", "flat_scr");

    /** The apertures and the stack's registers are fixed for a wave, and so are inputs like any other. */
    private static final Set<String> STORAGE = Set.of(
            "vgpr",
            "sgpr",
            "agpr",
            "ttmp",
            "exec",
            "vcc",
            "scc",
            "m0",
            "sp_reg",
            "fp_reg",
            "private_rsrc_reg",
            "src_shared_base",
            "src_shared_limit",
            "src_private_base",
            "src_private_limit",
            "src_flat_scratch_base");

    private static final Set<String> WORKING = Set.of("vgpr", "sgpr", "agpr", "vcc", "scc", "m0");

    private SpecialRegisters() {}

    static boolean isAmbient(Reg reg) {
        return reg.isPhysical() && AMBIENT.contains(reg.span().file());
    }

    static boolean isStorage(Reg physical) {
        return STORAGE.contains(physical.span().file());
    }

    static boolean isWorking(Reg physical) {
        return WORKING.contains(physical.span().file());
    }

    static boolean isNull(Reg physical) {
        return physical.span().file().startsWith("sgpr_null");
    }

    static Value read(Wave wave, Reg physical) {
        return switch (physical.name()) {
            case "mode" -> ModeRegister.read(wave.floats());
            case "src_scc" -> wave.read(Registers.SCC, 0).zext(32);
            case "src_vccz" ->
                wave.read(Gpu.of(wave.function()).vcc(), 0).isZero().zext(32);
            case "src_execz" -> Value.of(wave.exec() == 0).zext(32);
            default -> {
                if (!isNull(physical)) {
                    throw Undecided.notModelled("reading " + physical);
                }
                yield Value.of(physical.size(), 0);
            }
        };
    }

    /** A caller relies on the scratch descriptor and the callee-saved registers, which lie in stripes of eight. */
    static boolean isPreserved(Reg dword, Ending.Kind ending) {
        int number = dword.span().offset() / 32;
        boolean isSaved;
        switch (dword.span().file()) {
            case "vgpr" -> isSaved = number >= 40 && number < 256 && number % 16 >= 8;
            case "sgpr" ->
                isSaved = number < 4
                        || number >= 96
                        || (number >= 30 && number < 40)
                        || (number >= 48 && number % 16 < 8);
            case "agpr" -> isSaved = number >= 32;
            default -> {
                return false;
            }
        }
        return ending == Ending.Kind.NONE || (ending == Ending.Kind.RETURN && isSaved);
    }
}
