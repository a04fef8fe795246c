package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.RegClass;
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
    private final Map<Object, Candidates> patterns = new ConcurrentHashMap<>();
    // Threads that race store the same object.
    private final @Nullable Candidates[] ofGenerics = new Candidates[Generic.values().length];
    private final Map<Opcode, @Nullable RegClass[]> operandClasses = new ConcurrentHashMap<>();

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
        return declared(opcode, intrinsic).all();
    }

    /** Returns the patterns that the instruction's first operand does not rule out. */
    Pattern[] candidatesFor(Instr instr) {
        Generic generic = instr.generic();
        Candidates known = ofGenerics[generic.ordinal()];
        if (known == null) {
            known = declared(instr.opcode(), generic.isIntrinsic() ? instr.intrinsic() : null);
            if (generic != Generic.OTHER && !generic.isIntrinsic()) {
                ofGenerics[generic.ordinal()] = known;
            }
        }
        return known.of(instr);
    }

    private Candidates declared(Opcode opcode, @Nullable Intrinsic intrinsic) {
        Object key = intrinsic == null ? opcode : intrinsic;
        Candidates known = patterns.get(key);
        if (known == null) {
            known = new Candidates(PatternRows.declare(target, subtarget, opcode, intrinsic));
            patterns.putIfAbsent(key, known);
        }
        return known;
    }

    /** Returns the class that the opcode demands of each declared operand, if any. */
    @Nullable
    RegClass[] operandClasses(Instr instr) {
        @Nullable RegClass[] known = operandClasses.get(instr.opcode());
        if (known == null) {
            known = new RegClass[instr.info().operands().size()];
            for (int index = 0; index < known.length; index++) {
                known[index] = subtarget.operandClass(instr.opcode(), index);
            }
            operandClasses.put(instr.opcode(), known);
        }
        return known;
    }
}
