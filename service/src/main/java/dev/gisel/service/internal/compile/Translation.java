package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** LLVM IR or bitcode as the MIR that reaches the legalizer. */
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
            Optional<Path> mir;
            try {
                mir = splice.compile(source, Route.of(settings, false).stopping(false, Route.FIRST), List.of());
            } catch (LlcFailure e) {
                throw new InputError(SourceLine.NONE, folder.withInputNamed(file, e.getMessage()));
            }
            if (mir.isEmpty()) {
                throw new InputError(
                        SourceLine.NONE,
                        "llc cannot translate function '"
                                + splice.refusals().get(0).function() + "'");
            }
            return Files.readString(mir.get());
        }
    }
}
