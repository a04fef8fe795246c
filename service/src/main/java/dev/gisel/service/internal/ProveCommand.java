package dev.gisel.service.internal;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.semantics.internal.prove.IntegerSubjects;
import dev.gisel.semantics.internal.prove.RuleProver;
import dev.gisel.semantics.internal.prove.RuleSubjects;
import dev.gisel.semantics.internal.prove.Subject;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code gisel prove}. */
final class ProveCommand implements Command {
    private static final String HELP = """
            Usage: gisel prove [FLAGS] RULEFILE...
                   gisel prove [FLAGS] --builtin

            Proves with Z3 that each rule keeps the meaning, for each scalar width that it admits up to 64 bits and
            for vectors of two, three and four elements of 8, 16 and 32 bits; or prints a counterexample.
            Exits 1 if a rule is wrong, or else 3 if one is undecided.

              --builtin          proves the built-in integer rules
              --opcode OPCODE    of those, only the rules of this opcode; may be repeated
              --widths N,...     only these scalar widths, and no vectors
              --timeout SECONDS  for one instance; default: 10
              -mcpu=GPU          default: one GPU of each generation
            """;

    private static final List<String> GPUS =
            List.of("tahiti", "hawaii", "fiji", "gfx900", "gfx1030", "gfx1100", "gfx1200");
    private static final int WIDEST = 64;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        boolean builtin = own.isOn("builtin");
        List<String> opcodes = own.values("opcode");
        List<LLT> types = types(own.value("widths"));
        int timeout = 1000 * Math.min(own.number("timeout", 10), 86_400);
        String gpuName = own.value("mcpu");
        int threads = own.threads(console);
        List<String> files = own.takeOperands();
        if (files.isEmpty() != builtin) {
            throw new UsageError("prove takes rule files, or else --builtin", "'gisel prove --help' says more");
        }
        opcodes.forEach(ProveCommand::requireIntegerOpcode);
        Settings settings = own.rest(console).settings();
        RuleLoader.load(
                files.stream().map(file -> new RuleLoader.Source(file, false)).toList(), settings, console::read);
        List<Subtarget> gpus = (gpuName.isEmpty() ? GPUS : List.of(gpuName))
                .stream()
                        .map(gpu ->
                                Passes.target(settings.architecture).subtarget(settings.triple, gpu, settings.features))
                        .toList();
        ProofTally tally = new ProofTally();
        RuleProver prover = new RuleProver(settings, timeout);
        UserRules rules = settings.rules;
        try (OrderedWork<RuleProver.Instance> work = new OrderedWork<>(threads, tally::add)) {
            for (Subtarget gpu : gpus) {
                if (rules == null || builtin) {
                    prover.proveAll(builtInSubjects(opcodes, types), gpu, name -> true, work);
                    continue;
                }
                for (String name : rules.names()) {
                    prover.proveAll(RuleSubjects.of(rules, name, gpu, types), gpu, name::equals, work);
                }
            }
            work.finish();
        }
        for (String name : rules == null || builtin ? List.<String>of() : rules.names()) {
            tally.account(
                    name, prover.kept(name), RuleSubjects.areExhaustive(Objects.requireNonNull(rules), name, types));
        }
        console.print(tally.text());
        return tally.status();
    }

    private static void requireIntegerOpcode(String name) {
        List<String> known = IntegerSubjects.opcodes().stream().map(Enum::name).toList();
        if (!known.contains(name)) {
            throw new UsageError("'" + name + "' is no integer opcode", Spelling.hint("", name, known));
        }
    }

    private static List<Subject> builtInSubjects(List<String> opcodes, List<LLT> types) {
        return IntegerSubjects.opcodes().stream()
                .filter(opcode -> opcodes.isEmpty() || opcodes.contains(opcode.name()))
                .flatMap(opcode -> types.stream().flatMap(type -> IntegerSubjects.of(opcode, type).stream()))
                .toList();
    }

    private static List<LLT> types(String widths) {
        if (widths.isEmpty()) {
            return Stream.concat(
                            IntStream.rangeClosed(1, WIDEST).mapToObj(LLT::scalar),
                            Stream.of(LLT.S8, LLT.S16, LLT.S32)
                                    .flatMap(element ->
                                            IntStream.rangeClosed(2, 4).mapToObj(count -> LLT.vector(count, element))))
                    .toList();
        }
        if (!widths.matches("[1-9][0-9]{0,2}(,[1-9][0-9]{0,2})*")) {
            throw new UsageError(
                    "--widths cannot be '" + widths + "'", "it takes numbers from 1 to 999, such as 7,16,64");
        }
        return Stream.of(widths.split(",", -1))
                .map(width -> LLT.scalar(Integer.parseInt(width)))
                .toList();
    }
}
