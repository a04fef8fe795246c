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
    /** Makes judges of one compiler, for settings and the words that they were read from. */
    interface Maker {
        Judge make(Settings settings, List<String> words, int inputs, long seed);
    }

    private Judges() {}

    /**
     * Returns the judge of gisel's passes, or of an llc's. The settings then speak its release.
     *
     * @param llc the value of {@code --llc}, or empty
     * @param words what the arguments were read from
     */
    static Judge of(String llc, LlcArguments arguments, List<String> words, int inputs, long seed) throws IOException {
        return maker(llc, arguments.settings()).make(arguments.settings(), words, inputs, seed);
    }

    static Maker maker(String llc, Settings settings) throws IOException {
        if (llc.isEmpty()) {
            return (chosen, words, inputs, seed) -> new GiselJudge(chosen, inputs, seed);
        }
        if (settings.rules != null || !settings.asLlvm.isEmpty()) {
            throw new UsageError(
                    "--llc judges LLVM's passes, which --rules, --plugin and --as-llvm do not change",
                    "leave out one or the other");
        }
        Llc program = Llc.find(llc, Need.of(settings));
        settings.release = program.release();
        return (chosen, words, inputs, seed) -> new LlcJudge(chosen, new CappedLlc(program, words), inputs, seed);
    }
}
