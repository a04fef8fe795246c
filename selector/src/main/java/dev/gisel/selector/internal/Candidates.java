package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One opcode's patterns, and those that are left for each type and bank of the first operand. */
final class Candidates {
    /** A service meets endless types. */
    private static final int MOST_KEPT = 32;

    private static final class Narrowed {
        final LLT type;
        final @Nullable Bank bank;
        final Pattern[] patterns;
        final @Nullable Narrowed older;
        final int count;

        Narrowed(LLT type, @Nullable Bank bank, Pattern[] patterns, @Nullable Narrowed older) {
            this.type = type;
            this.bank = bank;
            this.patterns = patterns;
            this.older = older;
            count = older == null ? 1 : older.count + 1;
        }
    }

    private final Pattern[] all;
    // An entry that a race loses is only worked out again.
    private volatile @Nullable Narrowed newest;

    Candidates(List<Pattern> patterns) {
        all = patterns.toArray(new Pattern[0]);
    }

    List<Pattern> all() {
        return List.of(all);
    }

    Pattern[] of(Instr instr) {
        if (instr.operandCount() == 0 || !instr.operand(0).isReg()) {
            return all;
        }
        Reg first = instr.reg(0);
        Bank bank = instr.function().target().bankOf(first);
        Narrowed head = newest;
        for (Narrowed known = head; known != null; known = known.older) {
            if (known.type == first.type() && known.bank == bank) {
                return known.patterns;
            }
        }
        if (head != null && head.count == MOST_KEPT) {
            return all;
        }
        List<Pattern> left = new ArrayList<>();
        for (Pattern pattern : all) {
            Pattern narrowed = pattern.narrowedTo(first.type(), bank);
            if (narrowed != null) {
                left.add(narrowed);
            }
        }
        Narrowed made = new Narrowed(first.type(), bank, left.toArray(new Pattern[0]), head);
        newest = made;
        return made.patterns;
    }
}
