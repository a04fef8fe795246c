package dev.gisel.legalizer.internal;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/** A target's share of the legalizer. */
public interface TargetRules extends Target.Part {
    /** Makes the built-in rules of a processor. */
    RuleSource rulesFor(Subtarget subtarget);

    /** Returns triples that between them have all the rules. */
    default List<String> tellingTriples() {
        return List.of(architecture());
    }

    /** For plug-ins: emits a load from the address of a call of a buffer intrinsic. */
    default Reg buildBufferLoad(Builder b, Instr call, Opcode opcode, Destination result) {
        throw new Refusal("the target has no buffer loads");
    }
}
