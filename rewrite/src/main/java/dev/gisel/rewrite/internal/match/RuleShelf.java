package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Rules by opcode for one processor, without those that it rules out. All threads may share one. */
public final class RuleShelf {
    /** The rules for one opcode or intrinsic, in order. */
    static final class Row {
        final RuleTree[] rules;
        /** For each rule, the bits of the opcodes that the instruction's sources must come from. */
        final long[] feeders;

        Row(List<RuleTree> usable) {
            rules = usable.toArray(new RuleTree[0]);
            feeders = new long[rules.length];
            for (int index = 0; index < rules.length; index++) {
                feeders[index] = rules[index].body() instanceof PatternRule pattern ? pattern.template().feeders : 0;
            }
        }
    }

    final BiFunction<Opcode, String, List<RuleTree>> source;
    // Threads that race make equal rows.
    private final @Nullable Row[] ofGenerics = new Row[Generic.values().length];
    private final Map<Object, Row> others = new ConcurrentHashMap<>();

    /** The rules are found by an opcode, and the name of the intrinsic that it calls or else an empty one. */
    public RuleShelf(BiFunction<Opcode, String, List<RuleTree>> source) {
        this.source = source;
    }

    Row rowFor(Instr instr) {
        Generic generic = instr.generic();
        Row row = ofGenerics[generic.ordinal()];
        if (row != null) {
            return row;
        }
        String intrinsic = generic.isIntrinsic() ? instr.intrinsicName() : "";
        Object key = intrinsic.isEmpty() ? instr.opcode() : intrinsic;
        row = others.get(key);
        if (row == null) {
            Bindings processor =
                    new Bindings(Query.of(Generic.OTHER), instr.function().subtarget());
            List<RuleTree> usable = new ArrayList<>();
            for (RuleTree rule : source.apply(instr.opcode(), intrinsic)) {
                if (mayHold(rule.condition(), processor)) {
                    usable.add(rule);
                }
            }
            row = new Row(usable);
            others.put(key, row);
        }
        if (generic != Generic.OTHER && !generic.isIntrinsic()) {
            ofGenerics[generic.ordinal()] = row;
        }
        return row;
    }

    private static boolean mayHold(Expr condition, Bindings processor) {
        return condition.operator().equals("and")
                ? mayHold(condition.operand(0), processor) && mayHold(condition.operand(1), processor)
                : !condition.isFixed() || condition.holds(processor);
    }
}
