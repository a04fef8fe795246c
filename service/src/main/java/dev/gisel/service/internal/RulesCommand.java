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
import dev.gisel.legalizer.internal.user.OpcodeNames;
import java.io.IOException;
import java.util.List;

/** {@code gisel rules}. */
final class RulesCommand implements Command {
    private static final String HELP = """
            Usage: gisel rules -mcpu=GPU [FLAGS] [OPCODE]

            Prints the legalization rules in order. For one opcode, it also prints what becomes of each of a grid of
            types. OPCODE may be an intrinsic's name. -mattr, -mtriple and -o are as in 'gisel llc'.

              --rules FILE    rules that come before the built-in ones; may be repeated
              --plugin JAR    the same from a Java plug-in
              --audit         reports dead ends, rules hidden by earlier ones, and cycles; a cycle is exit 1
              --compare GPU   prints the types that the two GPUs treat differently
            """;

    @Override
    public int run(List<String> words, Console console) throws IOException {
        if (Command.asksForHelp(words)) {
            console.print(HELP);
            return DONE;
        }
        OwnFlags own = new OwnFlags(words);
        boolean audit = own.isOn("audit");
        String other = own.value("compare");
        LlcArguments arguments = own.rest(console);
        Settings settings = arguments.settings();
        if (audit && !other.isEmpty()) {
            throw new UsageError("--audit and --compare do not go together", "run one after the other");
        }
        Target target = Passes.target(settings.triple.split("-", -1)[0]);
        String name = arguments.input().equals(LlcArguments.STANDARD_STREAM) ? "" : arguments.input();
        Intrinsic intrinsic = target.intrinsic(name);
        List<Generic> opcodes =
                intrinsic != null ? List.of() : name.isEmpty() ? Survey.opcodes() : List.of(opcode(name, target));
        if (intrinsic != null && (audit || !other.isEmpty())) {
            throw new UsageError("an intrinsic has no grid of types to sweep", "name an opcode, or nothing");
        }
        Survey survey = survey(target, settings, settings.processor);
        RulesReport report = new RulesReport(survey);
        boolean sound = true;
        if (intrinsic != null) {
            report.rules(intrinsic.opcode(), name);
        } else if (audit) {
            sound = report.audit(opcodes);
        } else if (!other.isEmpty()) {
            report.compare(opcodes, settings.processor, other, survey(target, settings, other));
        } else {
            opcodes.forEach(opcode -> report.rules(opcode, ""));
            if (!name.isEmpty()) {
                report.table(opcodes.get(0));
            }
        }
        console.write(arguments.output(), out -> out.write(report.text()));
        return sound ? DONE : FAILED;
    }

    private static Survey survey(Target target, Settings settings, String processor) {
        return new Survey(target.subtarget(settings.triple, processor, settings.features), settings.rules);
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
