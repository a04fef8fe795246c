package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.rule.Query;
import dev.gisel.legalizer.internal.survey.Specimens;
import dev.gisel.legalizer.internal.user.PatternRule;
import dev.gisel.legalizer.internal.user.Specimen;
import dev.gisel.legalizer.internal.user.UserRules;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The instructions on which a rule of a rule file is proved. */
public final class RuleSubjects {
    private RuleSubjects() {}

    /** Returns those that the rule may fire on at these types: instances of its pattern, or the forms of its opcodes. */
    public static List<Subject> of(UserRules rules, String name, Subtarget subtarget, List<LLT> types) {
        Optional<PatternRule> pattern = rules.patternOf(name);
        if (pattern.isPresent()) {
            return pattern.get().instances(subtarget, types, Integer.MAX_VALUE).stream()
                    .map(RuleSubjects::subject)
                    .toList();
        }
        return rules.opcodesOf(name).stream()
                .flatMap(opcode -> types.stream()
                        .flatMap(type -> IntegerSubjects.opcodes().contains(opcode)
                                ? IntegerSubjects.of(opcode, type).stream()
                                : plainForms(opcode, type, subtarget, types)))
                .toList();
    }

    /** The first type is given; the second takes each of the others, and a third is an index. */
    private static Stream<Subject> plainForms(Generic opcode, LLT first, Subtarget subtarget, List<LLT> types) {
        int count = Query.typeCount(opcode);
        return (count < 2 ? List.of(first) : types)
                .stream()
                        .map(second -> Query.of(opcode, Arrays.copyOf(new LLT[] {first, second, LLT.S32}, count)))
                        .flatMap(query -> Stream.ofNullable(Specimens.of(subtarget, query)))
                        .map(RuleSubjects::subject);
    }

    private static Subject subject(Specimen specimen) {
        return new Subject(specimen.lines(), specimen.inputs());
    }

    /** Whether the subjects stand for all that the rule admits at these types, and are not just a sample. */
    public static boolean areExhaustive(UserRules rules, String name, List<LLT> types) {
        return rules.patternOf(name).map(pattern -> pattern.isCoveredBy(types)).orElse(true);
    }
}
