package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.Outcome;
import dev.gisel.semantics.internal.reduce.FunctionFile;
import dev.gisel.semantics.internal.reduce.Reducer;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import dev.gisel.service.internal.compile.Llc;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** {@code gisel reduce}. */
final class ReduceCommand implements Command {
    private static final String HELP = """
            Usage: gisel reduce [FLAGS] FILE [-o OUT]

            Runs passes as 'gisel validate' does, with its flags, and takes the first function on which one gives a wrong
            value, crashes, hangs, makes invalid MIR or gives up. Shrinks it while the same happens, and writes what is left.
            FILE is MIR, LLVM IR or bitcode. Exits 1 if no function has such a fault.

              --pipeline        all of GlobalISel after translation: the combiners and the localizer too
              --function NAME   only this function
              --llc PATH        judges the passes of this llc, not gisel's
              --inputs N        how many waves to try; default: 64
              --seed N          the seed of the first; default: 1
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        String wanted = own.value("function");
        int inputs = own.number("inputs", Validator.USUAL_INPUTS);
        int seed = own.number("seed", 1);
        String llc = new OwnFlags(words).value("llc");
        MirInput input = new MirInput(own);
        LlcArguments arguments = own.rest(console);
        Settings settings = arguments.settings();
        Map<String, FunctionFile> files;
        try (BufferedReader in = input.open(arguments, console)) {
            String mir = in.lines().collect(Collectors.joining("\n", "", "\n"));
            settings.release = llc.isEmpty()
                    ? new Pipeline(withoutPasses(settings))
                            .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), none -> {})
                    : Llc.agreedWith(settings, llc, mir.getBytes(StandardCharsets.UTF_8))
                            .release();
            settings.warned = warning -> {};
            files = FunctionFile.allIn(mir, settings);
        } catch (InputError e) {
            console.report(e, Diagnostic.Severity.ERROR, input.nameFor(arguments.input()));
            return FAILED;
        }
        if (!wanted.isEmpty() && !files.containsKey(wanted)) {
            throw new InputError(
                    SourceLine.NONE,
                    Console.nameOf(arguments.input()) + " has no function '" + wanted + "'",
                    Spelling.hint("", wanted, files.keySet()));
        }
        Judge judge = Judges.of(llc, arguments, own.left(), inputs, seed);
        List<String> undecided = new ArrayList<>();
        for (String name : wanted.isEmpty() ? files.keySet() : Set.of(wanted)) {
            String mir = Objects.requireNonNull(files.get(name)).text();
            Outcome outcome = judge.judge(mir).outcome();
            if (outcome instanceof Finding finding) {
                console.printError(name + ": " + finding.signature() + "\n");
                Reducer.Reduced reduced = Reducer.reduce(judge, settings, mir, finding, new Countdown(console));
                console.write(arguments.output(), out -> out.write(heading(reduced.finding()) + reduced.mir()));
                console.printError(name + ": reduced to " + reduced.instructions() + " instructions\n");
                return DONE;
            }
            if (outcome instanceof Outcome.BadInput bad) {
                throw new InputError(SourceLine.NONE, name + ": " + bad.error().getMessage());
            }
            if (outcome instanceof Outcome.Undecided unknown) {
                undecided.add(name + " is undecided: " + unknown.reason());
            }
        }
        throw new InputError(
                SourceLine.NONE,
                "nothing to reduce: no pass fails, and no value was found to differ",
                undecided.isEmpty() ? "give the flags with which it happens" : undecided.get(0));
    }

    private static Settings withoutPasses(Settings settings) {
        Settings reading = settings.copy();
        reading.passes = List.of();
        return reading;
    }

    private static String heading(Finding finding) {
        Verdict.Differs differs = finding.differs();
        return "# " + finding.signature() + "\n# " + finding.message().replace('\n', ' ')
                + (differs == null ? "" : " with" + RunFlags.spell(differs.inputs())) + "\n";
    }

    /** Tells of each halving, so that a long reduction is seen to move. */
    private static final class Countdown implements IntConsumer {
        private static final int WORTH_TELLING = 50;

        private final Console console;
        private int told = Integer.MAX_VALUE;

        Countdown(Console console) {
            this.console = console;
        }

        @Override
        public void accept(int instructions) {
            if (instructions >= WORTH_TELLING && instructions <= told / 2) {
                told = instructions;
                console.printError("  " + instructions + " instructions\n");
            }
        }
    }
}
