package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.semantics.internal.judge.GiselJudge;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.LlcJudge;
import dev.gisel.service.internal.compile.CappedLlc;
import dev.gisel.service.internal.compile.Llc;
import dev.gisel.service.internal.compile.Need;
import java.io.IOException;
import java.util.List;

/** Chooses whose passes a command judges. */
final class Judges {
    private Judges() {}

    /**
     * Returns the judge of gisel's passes, or of an llc's. The settings then speak its release.
     *
     * @param llc the value of {@code --llc}, or empty
     * @param words what the arguments were read from
     */
    static Judge of(String llc, LlcArguments arguments, List<String> words, int inputs, long seed) throws IOException {
        Settings settings = arguments.settings();
        if (llc.isEmpty()) {
            return new GiselJudge(settings, inputs, seed);
        }
        if (settings.rules != null || !settings.asLlvm.isEmpty()) {
            throw new UsageError(
                    "--llc judges LLVM's passes, which --rules, --plugin and --as-llvm do not change",
                    "leave out one or the other");
        }
        Llc program = Llc.find(llc, Need.of(settings));
        settings.release = program.release();
        return new LlcJudge(settings, new CappedLlc(program, words), inputs, seed);
    }
}
