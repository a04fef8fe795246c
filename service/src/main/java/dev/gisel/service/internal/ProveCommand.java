package dev.gisel.service.internal;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.prove.Coverage;
import dev.gisel.semantics.internal.prove.Gpus;
import dev.gisel.semantics.internal.prove.IntegerSubjects;
import dev.gisel.semantics.internal.prove.RuleProver;
import dev.gisel.semantics.internal.prove.SampleTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code gisel prove}. */
final class ProveCommand implements Command {
    private static final String HELP = """
            Usage: gisel prove [FLAGS] RULEFILE...
                   gisel prove [FLAGS] --plugin JAR
                   gisel prove [FLAGS] --builtin

            Proves with Z3 that each rule keeps the meaning in every case that it admits, or prints a counterexample.
            Exits 1 if a rule is wrong, or else 3 if one is undecided or admits more than could be tried.

              --plugin JAR       proves a plug-in's rules on a sample of types; may be repeated
              --builtin          proves the built-in rules on a sample of types, and gives the share that is proved
              --stage STAGE      of those, only the rules of this stage; may be repeated
              --rule NAME        only the rule of this name in a .rules file; may be repeated
              --opcode OPCODE    only the legalizer's rules of this opcode; may be repeated
              --as-llvm[=NAME,…] switches corrections off, so that as_llvm(...) holds
              --widths N,...     only these scalar widths, and no vectors
              --timeout SECONDS  for one question to the solver; default: 10
              -mcpu=GPU          only for this GPU; default: all, or with --builtin one of each generation
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        boolean builtin = own.isOn("builtin");
        List<String> opcodes = own.values("opcode");
        Set<Stage> stages = stages(own.values("stage"));
        List<String> names = own.values("rule");
        List<Integer> widths = widths(own.value("widths"));
        int timeout = 1000 * Math.min(own.number("timeout", 10), 86_400);
        String gpuName = own.value("mcpu");
        int threads = own.threads(console);
        List<RuleLoader.Source> sources = new ArrayList<>();
        own.values("plugin").forEach(jar -> sources.add(new RuleLoader.Source(jar, true)));
        own.values("rules").forEach(file -> sources.add(new RuleLoader.Source(file, false)));
        List<String> files = own.takeOperands("llvm", "mtriple", "march", "mattr");
        files.forEach(file -> sources.add(new RuleLoader.Source(file, false)));
        if (builtin ? !files.isEmpty() : sources.isEmpty()) {
            throw new UsageError(
                    "prove takes rule files and plug-ins, or else --builtin", "'gisel prove --help' says more");
        }
        boolean picks = !opcodes.isEmpty() || !stages.isEmpty() || !names.isEmpty();
        if (!builtin && picks) {
            throw new UsageError(
                    (!opcodes.isEmpty() ? "--opcode" : names.isEmpty() ? "--stage" : "--rule") + " needs --builtin",
                    "each rule of a file or plug-in is proved for all its opcodes");
        }
        opcodes.forEach(ProveCommand::requireIntegerOpcode);
        Settings settings = own.rest(console).settings();
        RuleLoader.load(sources, settings, console::read);
        Gpus gpus = new Gpus(settings, gpuName);
        SampleTypes types = new SampleTypes(gpus.target(), widths);
        ProofTally tally = new ProofTally();
        try (OrderedWork<List<RuleProver.Instance>> work =
                new OrderedWork<>(threads, instances -> instances.forEach(tally::add))) {
            RuleProver prover = new RuleProver(settings, gpus, types, timeout, work);
            UserRules users = settings.rules;
            if (users != null) {
                prover.prove(users).forEach(tally::account);
            }
            if (builtin && (!picks || !stages.isEmpty() || !names.isEmpty())) {
                List<RuleTree> trees =
                        named(names, prover.builtInTrees(stages.isEmpty() ? EnumSet.allOf(Stage.class) : stages));
                List<Coverage> coverages = new ArrayList<>();
                for (List<RuleTree> rule : RuleProver.byRule(trees)) {
                    for (Coverage coverage : prover.proveBuiltInTrees(rule)) {
                        coverages.add(coverage);
                        tally.accountBuiltIn(coverage);
                    }
                    work.finish();
                    console.print(tally.newVerdicts());
                }
                if (names.isEmpty() && (stages.isEmpty() || stages.contains(Stage.SELECTOR))) {
                    tally.accountJavaPatterns(prover.countJavaPatterns());
                }
                if (coverages.stream().anyMatch(coverage -> !coverage.gaps().isEmpty())) {
                    tally.limit(
                            "A pattern that only holds admits more types. Each of its types was tried as "
                                    + types.forBuiltInTrees().words()
                                    + ", with a few values of its other types and immediates",
                            widths.isEmpty());
                }
            }
            if (builtin && (!picks || !opcodes.isEmpty() || stages.contains(Stage.LEGALIZER))) {
                prover.proveBuiltIn(IntegerSubjects.opcodes().stream()
                        .filter(opcode -> opcodes.isEmpty() || opcodes.contains(opcode.name()))
                        .toList());
                tally.limit(
                        "The legalizer's built-in rules admit more than these instances: " + types.builtInWords()
                                + ", on " + (gpuName.isEmpty() ? "one GPU of each generation" : gpuName),
                        widths.isEmpty());
            } else {
                tally.limitTo(gpuName);
            }
            work.finish();
        }
        console.print(tally.text());
        return tally.status();
    }

    private static Set<Stage> stages(List<String> words) {
        List<String> known = Stream.of(Stage.values()).map(Stage::toString).toList();
        Set<Stage> stages = EnumSet.noneOf(Stage.class);
        for (String word : words) {
            if (!known.contains(word)) {
                throw new UsageError("unknown stage '" + word + "'", "the stages are " + String.join(", ", known));
            }
            stages.add(Stage.values()[known.indexOf(word)]);
        }
        return stages;
    }

    private static List<RuleTree> named(List<String> names, List<RuleTree> trees) {
        List<String> known = trees.stream().map(RuleTree::name).distinct().toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new UsageError(
                        "no built-in rule in a .rules file is called '" + name + "'", Spelling.hint("", name, known));
            }
        }
        return trees.stream()
                .filter(tree -> names.isEmpty() || names.contains(tree.name()))
                .toList();
    }

    private static void requireIntegerOpcode(String name) {
        List<String> known = IntegerSubjects.opcodes().stream().map(Enum::name).toList();
        if (!known.contains(name)) {
            throw new UsageError("'" + name + "' is no integer opcode", Spelling.hint("", name, known));
        }
    }

    private static List<Integer> widths(String widths) {
        if (widths.isEmpty()) {
            return List.of();
        }
        if (!widths.matches("[1-9][0-9]{0,2}(,[1-9][0-9]{0,2})*")) {
            throw new UsageError(
                    "--widths cannot be '" + widths + "'", "it takes numbers from 1 to 999, such as 7,16,64");
        }
        return Stream.of(widths.split(",", -1)).map(Integer::valueOf).toList();
    }
}
