package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Stretch;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.checks.internal.run.LlvmIr;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.text.MirReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;

/**
 * Which releases of llc will do.
 *
 * @param isAsked whether {@code --llvm} names the release; otherwise a later one does too
 */
public record Need(Release release, boolean isAsked) {
    /** Goes by {@code --llvm} alone. */
    public static Need of(Settings settings) {
        return new Need(settings.release == null ? Release.DEFAULT : settings.release, settings.release != null);
    }

    /** Goes by the flags and the input, which may be IR, bitcode or MIR. Throws {@link InputError} for another target. */
    static Need of(Settings settings, byte[] input) throws IOException {
        Target target = Subtargets.target(settings, DeclaredTriple.in(input), writerOf(input));
        if (!target.hasPass(Stretch.TRANSLATOR)) {
            throw new InputError(
                    SourceLine.NONE,
                    "LLVM has no GlobalISel for " + target.architecture() + ", so it cannot translate IR for gisel",
                    "give generic MIR to 'gisel llc'");
        }
        return new Need(target.release(), settings.release != null);
    }

    private static Release writerOf(byte[] input) throws IOException {
        if (LlvmIr.is(input)) {
            return Release.DEFAULT;
        }
        try {
            return new MirReader(new BufferedReader(new StringReader(new String(input, StandardCharsets.UTF_8))))
                    .oldestWriter();
        } catch (InputError forTheRealReaderToTell) {
            return Release.DEFAULT;
        }
    }

    boolean isMetBy(Release other) {
        return isAsked ? other == release : other.isAtLeast(release);
    }

    @Override
    public String toString() {
        return (isAsked ? "--llvm asks for " : "the triple, the GPU or the input needs ") + release;
    }
}
