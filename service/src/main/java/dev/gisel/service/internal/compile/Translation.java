package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** LLVM IR or bitcode as the MIR that LLVM would hand to the first of the chosen passes. */
public final class Translation {
    private Translation() {}

    /** Returns what messages call the MIR, whose lines are not those of the file. */
    public static String nameOf(String file) {
        return file + " (as MIR)";
    }

    /** Throws {@link InputError} if llc fails, or cannot translate some function. */
    public static String of(byte[] source, String file, Llc llc, Settings settings, List<String> llcFlags)
            throws IOException {
        try (StageFolder folder = StageFolder.temporary()) {
            Splice splice = new Splice(llc, settings, llcFlags, folder, false);
            MirText mir;
            try {
                mir = splice.translate(source, "-stop-before=" + firstPass(settings, llc.release()));
            } catch (LlcFailure e) {
                throw new InputError(SourceLine.NONE, folder.withInputNamed(file, e.getMessage()));
            }
            for (MirText.Function function : mir.functions()) {
                if (function.hasFailed()) {
                    throw new InputError(SourceLine.NONE, "llc cannot translate function '" + function.name() + "'");
                }
            }
            return Files.readString(mir.write(folder.next("input.mir")));
        }
    }

    /** Passes that are named one by one start no later than the legalizer. */
    private static String firstPass(Settings settings, Release release) {
        List<String> chosen = Passes.chosen(settings, release);
        if (settings.passes == null) {
            return chosen.get(0);
        }
        return Passes.pipeline(settings, release).stream()
                .filter(pass -> pass.equals(Route.LEGALIZER) || chosen.indexOf(pass) == 0)
                .findFirst()
                .orElseThrow();
    }
}
