package dev.gisel.legalizer.internal.survey;

import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.legalizer.internal.action.GenericActions;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.List;

/** Applies one rule to one instruction, whichever rules come before it, and whatever would become of the result. */
public final class SingleStep {
    private final ActionTable actions = GenericActions.table();
    private final PassOptions options;

    public SingleStep(PassOptions options) {
        this.options = options;
    }

    /**
     * Changes the specimen, and returns the registers that then hold its subject's results.
     *
     * @throws Refusal if the rule cannot do its work
     */
    public List<Reg> take(Rule rule, Specimen specimen, RuleSource rules) {
        Instr subject = specimen.subject();
        Instr reader = specimen.builder().instr(Generic.FAKE_USE);
        subject.results().forEach(reader::addUse);
        try (ReuseTable reuse = new ReuseTable(specimen.function(), options.optLevel() > 0)) {
            Rewriter rewriter = new Rewriter(specimen.function(), reuse, rules, actions, options);
            rewriter.replacing(subject);
            rule.apply(rewriter, subject, Query.of(subject));
            rewriter.withheldFlags().restoreThoseThatHold(Trace.OFF);
        }
        List<Reg> results = reader.sources();
        reader.erase();
        return results;
    }
}
