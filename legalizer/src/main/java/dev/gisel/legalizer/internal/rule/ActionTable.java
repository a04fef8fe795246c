package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.internal.ir.Generic;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** How each action is done on each opcode, for any target. It asks its families only until it has the wanted entry. */
public final class ActionTable {
    private static final int OPCODES = Generic.values().length;

    private final Families<ActionTable> families;
    private final AtomicReferenceArray<@Nullable Retype> entries =
            new AtomicReferenceArray<>(Action.values().length * OPCODES);
    private int nextFamily;

    public ActionTable(Families<ActionTable> families) {
        this.families = families;
    }

    public ActionTable widen(Retype how, Generic... opcodes) {
        return put(Action.WIDEN, how, opcodes);
    }

    public ActionTable narrow(Retype how, Generic... opcodes) {
        return put(Action.NARROW, how, opcodes);
    }

    public ActionTable fewerElements(Retype how, Generic... opcodes) {
        return put(Action.FEWER_ELEMENTS, how, opcodes);
    }

    public ActionTable moreElements(Retype how, Generic... opcodes) {
        return put(Action.MORE_ELEMENTS, how, opcodes);
    }

    public ActionTable bitcast(Retype how, Generic... opcodes) {
        return put(Action.BITCAST, how, opcodes);
    }

    public ActionTable lower(Rewrite how, Generic... opcodes) {
        return put(Action.LOWER, (b, instr, typeIndex, type) -> how.apply(b, instr), opcodes);
    }

    private ActionTable put(Action action, Retype how, Generic... opcodes) {
        for (Generic opcode : opcodes) {
            if (entries.getAndSet(slot(action, opcode), how) != null) {
                throw new IllegalStateException("two families " + action + " " + opcode);
            }
        }
        return this;
    }

    private static int slot(Action action, Generic opcode) {
        return action.ordinal() * OPCODES + opcode.ordinal();
    }

    /** Returns how the action is done; lowering ignores the type. */
    public @Nullable Retype find(Action action, Generic opcode) {
        Retype how = entries.get(slot(action, opcode));
        return how != null ? how : load(slot(action, opcode));
    }

    private synchronized @Nullable Retype load(int slot) {
        while (entries.get(slot) == null && families.define(nextFamily, this)) {
            nextFamily++;
        }
        return entries.get(slot);
    }
}
