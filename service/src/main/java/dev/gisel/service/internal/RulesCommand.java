package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.legalizer.internal.survey.Survey;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.text.OpcodeNames;
import dev.gisel.rewrite.internal.tree.Stage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code gisel rules}. */
public final class RulesCommand implements Command {
    private static final String HELP = """
            Usage: gisel rules -mcpu=GPU [FLAGS] [OPCODE [TYPE...]]

            Prints the rules of every stage in order. For one opcode, it also prints what the legalizer does with a grid of
            types. OPCODE may be an intrinsic's name. With types, as in "G_LOAD '<3 x s32>' p1", it prints the rule that
            takes that one instruction, and what it becomes. -mattr, -mtriple, --llvm, --as-llvm and -o are as in 'gisel llc'.

              --rules FILE    rules that come before the built-in ones; may be repeated
              --plugin JAR    the same from a Java plug-in
              --stage STAGE   only that stage: pre-combiner, legalizer, gisel-combine, post-combiner, banks,
                              bank-combiner or selector
              --show NAME     prints a rule as its file has it, to read or to copy
              --memory BITS   the size of that instruction's access, or its type; default: all of the value
              --align BYTES   its alignment; default: its size, up to a power of two
              --audit         reports dead ends, rules that earlier ones hide or overlap, and cycles; a cycle is exit 1
              --compare GPU   prints the types that the two GPUs treat differently
            """;

    private static final Pattern TYPES = Pattern.compile("(<[0-9].*|([a-z]|bf)[0-9]+(,.*)?)");

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) {
        return true;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        boolean audit = own.isOn("audit");
        String other = own.value("compare");
        List<Stage> stages = stages(own.value("stage"));
        String shown = own.value("show");
        String memory = own.value("memory");
        String align = own.value("align");
        RuleQuestion question = new RuleQuestion(String.join(" ", own.takeMatching(TYPES)), memory, align);
        LlcArguments arguments = own.rest(console);
        Settings settings = arguments.settings();
        if (audit && !other.isEmpty()) {
            throw new UsageError("--audit and --compare do not go together", "run one after the other");
        }
        if (question.isAsked() && (audit || !other.isEmpty())) {
            throw new UsageError("--audit and --compare sweep all types", "leave out the types");
        }
        String name = arguments.input().equals(LlcArguments.STANDARD_STREAM) ? "" : arguments.input();
        StageReport trees = new StageReport(subtargetOf(settings), settings.rules);
        if (!shown.isEmpty()) {
            console.write(arguments.output(), out -> out.write(trees.source(shown)));
            return DONE;
        }
        if (!audit && other.isEmpty()) {
            console.write(arguments.output(), out -> out.write(listing(settings, stages, name, question)));
            return DONE;
        }
        Target target = targetOf(settings);
        String byTrees = audit ? trees.audit(stages, subjectOf(name, target)) : "";
        if (audit && !stages.contains(Stage.LEGALIZER)) {
            console.write(arguments.output(), out -> out.write(byTrees));
            return DONE;
        }
        if (target.intrinsic(name) != null) {
            throw new UsageError("an intrinsic has no grid of types to sweep", "name an opcode, or nothing");
        }
        List<Generic> opcodes = name.isEmpty() ? opcodesOf(target) : List.of(opcode(name, target));
        RulesReport report = new RulesReport(survey(target, settings, settings.processor));
        boolean sound = !audit || report.audit(opcodes);
        if (!audit) {
            report.compare(opcodes, settings.processor, other, survey(target, settings, other));
        }
        console.write(arguments.output(), out -> out.write(byTrees + report.text()));
        return sound ? DONE : FAILED;
    }

    /**
     * Returns the answer to the question, if one is asked. Else it returns the rules of an intrinsic, those of an opcode with
     * its table of types, or for an empty name all rules.
     */
    public static String listing(Settings settings, String name, RuleQuestion question) {
        return listing(settings, Arrays.asList(Stage.values()), name, question);
    }

    private static String listing(Settings settings, List<Stage> stages, String name, RuleQuestion question) {
        Target target = targetOf(settings);
        String subject = subjectOf(name, target);
        StageReport trees = new StageReport(subtargetOf(settings), settings.rules);
        String ofOthers = question.isAsked()
                ? ""
                : stages.stream()
                        .filter(stage -> stage != Stage.LEGALIZER)
                        .map(stage -> trees.listing(stage, subject))
                        .collect(Collectors.joining());
        Opcode opcode = OpcodeNames.find(name, target);
        boolean isLegalizers = stages.contains(Stage.LEGALIZER)
                && (opcode == null || Query.isAskedAbout(opcode) || ofOthers.isEmpty());
        return !isLegalizers
                ? ofOthers
                : legalizerListing(settings, name, question) + (ofOthers.isEmpty() ? "" : "\n" + ofOthers);
    }

    private static String legalizerListing(Settings settings, String name, RuleQuestion question) {
        Target target = targetOf(settings);
        RulesReport report = new RulesReport(survey(target, settings, settings.processor));
        Intrinsic intrinsic = target.intrinsic(name);
        if (question.isAsked()) {
            if (intrinsic != null || name.isEmpty()) {
                throw new InputError(
                        SourceLine.NONE,
                        "types go with a generic opcode",
                        "for an intrinsic, give MIR to 'gisel explain'");
            }
            report.answer(question.specimen(opcode(name, target), subtargetOf(settings)));
        } else if (intrinsic != null) {
            report.rules(intrinsic.opcode(), name);
        } else if (name.isEmpty()) {
            opcodesOf(target).forEach(opcode -> report.rules(opcode, ""));
        } else {
            Generic opcode = opcode(name, target);
            report.rules(opcode, "");
            report.table(opcode);
        }
        return report.text();
    }

    private static Target targetOf(Settings settings) {
        return new Subtargets(settings, IrModule.NONE, warning -> {}).target();
    }

    private static Subtarget subtargetOf(Settings settings) {
        return targetOf(settings).subtarget(settings.triple, settings.processor, settings.features);
    }

    private static List<Generic> opcodesOf(Target target) {
        return Survey.opcodes().stream()
                .filter(opcode -> opcode.isIn(target.release()))
                .toList();
    }

    private static List<Stage> stages(String name) {
        List<Stage> stages = Stream.of(Stage.values())
                .filter(stage -> name.isEmpty() || stage.toString().equals(name))
                .toList();
        if (stages.isEmpty()) {
            throw new UsageError("unknown stage '" + name + "'", "the stages are " + Arrays.toString(Stage.values()));
        }
        return stages;
    }

    /** Returns the name by which rules know an opcode or intrinsic. */
    private static String subjectOf(String name, Target target) {
        return name.isEmpty() || target.intrinsic(name) != null
                ? name
                : anyOpcode(name, target).name();
    }

    private static Survey survey(Target target, Settings settings, String processor) {
        return new Survey(
                target.subtarget(settings.triple, processor, settings.features), settings.rules, settings.asLlvm);
    }

    private static Opcode anyOpcode(String name, Target target) {
        Opcode opcode = OpcodeNames.find(name, target);
        if (opcode == null) {
            throw new InputError(
                    SourceLine.NONE,
                    "unknown opcode or intrinsic '" + name + "'",
                    name.startsWith("llvm.")
                            ? Spelling.hint("", name, target.names(Target.Vocabulary.INTRINSICS))
                            : OpcodeNames.hint(name, target));
        }
        return opcode;
    }

    private static Generic opcode(String name, Target target) {
        Opcode opcode = anyOpcode(name, target);
        if (!Survey.opcodes().contains(opcode)) {
            throw new InputError(
                    SourceLine.NONE, name + " has no rules of its own", "name a generic opcode, or an intrinsic");
        }
        return (Generic) opcode;
    }
}
