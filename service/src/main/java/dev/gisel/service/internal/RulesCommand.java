package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.survey.Survey;
import dev.gisel.rewrite.internal.text.OpcodeNames;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** {@code gisel rules}. */
public final class RulesCommand implements Command {
    private static final String HELP = """
            Usage: gisel rules -mcpu=GPU [FLAGS] [OPCODE [TYPE...]]

            Prints the legalization rules in order. For one opcode, it also prints what becomes of each of a grid of
            types. OPCODE may be an intrinsic's name. With types, as in "G_LOAD '<3 x s32>' p1", it prints the rule that
            takes that one instruction, and what it becomes. -mattr, -mtriple, --as-llvm and -o are as in 'gisel llc'.

              --rules FILE    rules that come before the built-in ones; may be repeated
              --plugin JAR    the same from a Java plug-in
              --memory BITS   the size of that instruction's access, or its type; default: all of the value
              --align BYTES   its alignment; default: its size, up to a power of two
              --audit         reports dead ends, rules hidden by earlier ones, and cycles; a cycle is exit 1
              --compare GPU   prints the types that the two GPUs treat differently
            """;

    private static final Pattern TYPES = Pattern.compile("(<[0-9].*|([a-z]|bf)[0-9]+(,.*)?)");

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        boolean audit = own.isOn("audit");
        String other = own.value("compare");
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
        if (!audit && other.isEmpty()) {
            console.write(arguments.output(), out -> out.write(listing(settings, name, question)));
            return DONE;
        }
        Target target = targetOf(settings);
        if (target.intrinsic(name) != null) {
            throw new UsageError("an intrinsic has no grid of types to sweep", "name an opcode, or nothing");
        }
        List<Generic> opcodes = name.isEmpty() ? Survey.opcodes() : List.of(opcode(name, target));
        RulesReport report = new RulesReport(survey(target, settings, settings.processor));
        boolean sound = !audit || report.audit(opcodes);
        if (!audit) {
            report.compare(opcodes, settings.processor, other, survey(target, settings, other));
        }
        console.write(arguments.output(), out -> out.write(report.text()));
        return sound ? DONE : FAILED;
    }

    /**
     * Returns the answer to the question, if one is asked. Else it returns the rules of an intrinsic, those of an opcode with
     * its table of types, or for an empty name all rules.
     */
    public static String listing(Settings settings, String name, RuleQuestion question) {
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
            report.answer(question.specimen(
                    opcode(name, target), target.subtarget(settings.triple, settings.processor, settings.features)));
        } else if (intrinsic != null) {
            report.rules(intrinsic.opcode(), name);
        } else if (name.isEmpty()) {
            Survey.opcodes().forEach(opcode -> report.rules(opcode, ""));
        } else {
            Generic opcode = opcode(name, target);
            report.rules(opcode, "");
            report.table(opcode);
        }
        return report.text();
    }

    private static Target targetOf(Settings settings) {
        return Passes.target(settings.triple.split("-", -1)[0]);
    }

    private static Survey survey(Target target, Settings settings, String processor) {
        return new Survey(
                target.subtarget(settings.triple, processor, settings.features), settings.rules, settings.asLlvm);
    }

    private static Generic opcode(String name, Target target) {
        Opcode opcode = OpcodeNames.find(name, target);
        if (opcode == null) {
            throw new InputError(
                    SourceLine.NONE,
                    "unknown opcode or intrinsic '" + name + "'",
                    name.startsWith("llvm.")
                            ? Spelling.hint("", name, target.names(Target.Vocabulary.INTRINSICS))
                            : OpcodeNames.hint(name, target));
        }
        if (!Survey.opcodes().contains(opcode)) {
            throw new InputError(
                    SourceLine.NONE, name + " has no rules of its own", "name a generic opcode, or an intrinsic");
        }
        return (Generic) opcode;
    }
}
