package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.regex.Pattern;

/**
 * What to do with a file, and for which GPU.
 *
 * @param heading what the output starts with
 */
public record McOptions(Dialect dialect, String heading, boolean disassembles, boolean showsEncoding) {
    private static final Pattern TRIPLE =
            Pattern.compile("amdgcn(-(|amd|mesa|unknown)(-(|unknown|amdhsa|amdpal|mesa3d))?)?");

    /** Throws an input error for a triple, a GPU or a feature that is not supported. */
    public static McOptions of(
            String triple, String processor, String features, boolean disassembles, boolean showsEncoding) {
        Gpu gpu = gpu(triple, processor, features);
        String heading = "";
        if (gpu.isHsa() && !disassembles) {
            if (!processor.startsWith("gfx")) {
                throw new InputError(
                        SourceLine.NONE, "under amdhsa, -mcpu must name the GPU by its number, such as gfx803");
            }
            heading = "\t.amdgcn_target \"" + triple.replace("--", "-unknown-") + "--" + processor + "\"\n";
        }
        return new McOptions(new Dialect(gpu), heading, disassembles, showsEncoding);
    }

    /** Returns the GPU alone, on the same terms. An empty triple is amdgcn. */
    public static Gpu gpu(String triple, String processor, String features) {
        if (!triple.isEmpty() && !TRIPLE.matcher(triple).matches()) {
            throw new InputError(
                    SourceLine.NONE,
                    "assembly for the triple '" + triple + "' is not supported",
                    "write amdgcn, amdgcn-amd-amdhsa, amdgcn-amd-amdpal or amdgcn-mesa-mesa3d");
        }
        Gpu gpu = (Gpu) new AmdgpuTarget()
                .subtarget(triple.isEmpty() ? AmdgpuTarget.ARCHITECTURE : triple, processor, features);
        for (String change : features.isEmpty() ? new String[0] : features.split(",", -1)) {
            if (!isObeyed(change, gpu)) {
                throw new InputError(
                        SourceLine.NONE,
                        "assembly with -mattr=" + change + " is not supported on " + gpu.processor(),
                        "-mattr may choose wavefrontsize32 or wavefrontsize64 from GFX10 on, and real-true16 from GFX11 on");
            }
        }
        return gpu;
    }

    private static boolean isObeyed(String change, Gpu gpu) {
        return switch (change) {
            case "+wavefrontsize64", "-wavefrontsize32", "-real-true16" -> true;
            case "+wavefrontsize32", "-wavefrontsize64" -> gpu.generation() >= 10;
            case "+real-true16" -> gpu.generation() >= 11;
            default -> false;
        };
    }
}
