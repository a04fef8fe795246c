package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Subtarget;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One processor's patterns, declared when an opcode or intrinsic is first met. */
final class PatternTable {
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final ClassRules classRules;
    private final Map<Object, List<Pattern>> patterns = new ConcurrentHashMap<>();

    PatternTable(Subtarget subtarget) {
        this.target = subtarget.target().part(TargetSelection.class);
        this.subtarget = subtarget;
        this.classRules = target.classRules(subtarget);
    }

    TargetSelection target() {
        return target;
    }

    ClassRules classRules() {
        return classRules;
    }

    List<Pattern> patternsFor(Instr instr) {
        return patternsFor(instr.opcode(), instr.generic().isIntrinsic() ? instr.intrinsic() : null);
    }

    List<Pattern> patternsFor(Opcode opcode, @Nullable Intrinsic intrinsic) {
        Object key = intrinsic == null ? opcode : intrinsic;
        List<Pattern> known = patterns.get(key);
        if (known == null) {
            known = PatternRows.declare(target, subtarget, opcode, intrinsic);
            patterns.putIfAbsent(key, known);
        }
        return known;
    }
}
