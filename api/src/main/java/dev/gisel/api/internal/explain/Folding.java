package dev.gisel.api.internal.explain;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instructions whose work one step took into its result. They lie between the values that the subject read and
 * those that the result reads, or are constants that it no longer needs in a register. What leads to neither was only
 * dropped, as the other operand of a multiplication by zero is.
 */
final class Folding {
    /** No rule looks further up. */
    private static final int DEEPEST = 12;

    private final Instr subject;
    private final List<Reg> readBefore;
    private final boolean wasUnread;

    /** One for each result that is read. If a step passes a value on, they come to name that value. */
    private final List<Operand> readers = new ArrayList<>();

    private final Map<Reg, Instr> erasedDefs = new HashMap<>();
    private final Set<Reg> readAfter = new HashSet<>();
    private final Map<Instr, Boolean> leadsToRead = new HashMap<>();
    private final Map<Instr, Boolean> constants = new HashMap<>();
    private final Set<Instr> folded = new LinkedHashSet<>();
    private @Nullable List<Instr> matched;

    Folding(Instr subject) {
        this.subject = subject;
        readBefore = reads(subject);
        wasUnread = subject.results().stream().allMatch(result -> result.isVirtual() && !result.isUsed());
        for (Reg result : subject.results()) {
            Operand reader = result.isVirtual() ? result.firstUse() : null;
            if (reader != null) {
                readers.add(reader);
            }
        }
    }

    /** Whether the step, which has ended, only took away an instruction that nothing read. */
    boolean droppedItsSubject() {
        return wasUnread && !subject.isInserted();
    }

    void matched(List<Instr> others) {
        matched = others;
    }

    void erasing(Instr instr) {
        instr.results().forEach(result -> erasedDefs.put(result, instr));
    }

    /** Returns them once the step has ended, given what it made, and its subject if that stays. */
    Set<Instr> into(Collection<Instr> result) {
        result.forEach(instr -> readAfter.addAll(reads(instr)));
        readers.stream().filter(Operand::isVirtualReg).forEach(reader -> readAfter.add(reader.reg()));
        boolean choseAnOperand = result.isEmpty() && readBefore.stream().anyMatch(readAfter::contains);
        if (matched != null) {
            folded.addAll(matched);
        } else if (!choseAnOperand) {
            readBefore.forEach(reg -> leadsToRead(reg, 0));
        }
        if (!result.isEmpty() || readers.stream().anyMatch(this::readsAnotherValue)) {
            List<Reg> sources = new ArrayList<>(readBefore);
            folded.forEach(instr -> sources.addAll(reads(instr)));
            sources.forEach(this::foldConstant);
        }
        folded.removeAll(result);
        return folded;
    }

    private boolean readsAnotherValue(Operand reader) {
        return reader.isVirtualReg() && erasedDefs.get(reader.reg()) != subject;
    }

    private boolean leadsToRead(Reg reg, int depth) {
        if (readAfter.contains(reg)) {
            return true;
        }
        Instr def = defOf(reg);
        if (def == null || def.isPhi() || depth == DEEPEST) {
            return false;
        }
        if (leadsToRead.putIfAbsent(def, false) == null) {
            for (Reg source : reads(def)) {
                if (leadsToRead(source, depth + 1)) {
                    leadsToRead.put(def, true);
                    folded.add(def);
                }
            }
        }
        return leadsToRead.getOrDefault(def, false);
    }

    private void foldConstant(Reg reg) {
        Instr def = readAfter.contains(reg) ? null : defOf(reg);
        if (def != null && isConstant(def, 0) && folded.add(def)) {
            reads(def).forEach(this::foldConstant);
        }
    }

    /** Whether this is a number, an address or no value at all, or is made of those alone. */
    private boolean isConstant(@Nullable Instr def, int depth) {
        if (def == null || def.isPhi() || depth == DEEPEST) {
            return false;
        }
        if (constants.putIfAbsent(def, false) == null) {
            List<Reg> sources = reads(def);
            constants.put(
                    def,
                    sources.isEmpty()
                            ? def.isGeneric() && def.intrinsic() == null
                            : (def.isGeneric() || def.is(Generic.COPY))
                                    && def.memOperands().isEmpty()
                                    && sources.stream().allMatch(reg -> isConstant(defOf(reg), depth + 1)));
        }
        return constants.getOrDefault(def, false);
    }

    private @Nullable Instr defOf(Reg reg) {
        Instr def = erasedDefs.containsKey(reg) ? erasedDefs.get(reg) : reg.def();
        return def == subject ? null : def;
    }

    private static List<Reg> reads(Instr instr) {
        List<Reg> regs = new ArrayList<>();
        for (Operand operand : instr.operands()) {
            if (operand.isVirtualReg() && operand.isUse()) {
                regs.add(operand.reg());
            }
        }
        return regs;
    }
}
