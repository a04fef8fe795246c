package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.rule.Query;
import java.util.HashMap;
import java.util.Map;

/** What a rule's expressions can see: the instruction, the processor, and what a match has bound. */
public final class Bindings {
    final Query query;
    final Subtarget subtarget;
    final Map<String, Object> variables = new HashMap<>();
    final Map<String, Reg> registers = new HashMap<>();

    public Bindings(Query query, Subtarget subtarget) {
        this.query = query;
        this.subtarget = subtarget;
    }

    public Bindings(Query query, Subtarget subtarget, Map<String, Object> values) {
        this(query, subtarget);
        variables.putAll(values);
    }
}
