package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pattern laid out for the matcher: what each operand binds or must agree with is worked out once. */
public final class Template {
    /** One operand of a line. */
    static final class Slot {
        final MirLine.Source written;
        /** Its place among all the pattern's operands. */
        final int number;
        /** A register's type, a number or a predicate. */
        final @Nullable Expr expr;

        final boolean isRegister;
        /** A number, if it is written out. */
        final @Nullable BigInteger fixedNumber;

        String register = "";
        /** Where the bindings hold the register, if an operand that is matched sooner has bound it; else -1. */
        int boundAt = -1;
        /** The variable that gets its value here. */
        @Nullable
        String binds;
        /** A register's type by size, if it is written out. */
        @Nullable
        LLT fixedType;

        @Nullable
        Bank bank;
        /** The line that is found through this operand. */
        @Nullable
        Line feeder;

        Slot(MirLine.Source written, int number) {
            this.written = written;
            this.number = number;
            expr = written instanceof MirLine.Register reg
                    ? reg.type()
                    : written instanceof MirLine.Numeral numeral
                            ? numeral.value()
                            : written instanceof MirLine.Test test ? test.value() : null;
            isRegister = written instanceof MirLine.Register;
            fixedNumber = expr != null && expr.atom() instanceof BigInteger value ? value : null;
        }
    }

    static final class Line {
        final Opcode opcode;
        final int flags;
        final int results;
        final Slot[] slots;
        final boolean isConstant;
        final boolean compares;
        final boolean commutes;
        final boolean takesTwins;
        final boolean looksThroughCopies;
        /** Where the bindings hold the result by which the line is found, or -1. */
        int anchor = -1;

        Line(MirLine line, boolean direct, int firstSlot) {
            opcode = line.opcode();
            flags = line.marks().flags();
            results = line.results().size();
            slots = new Slot[results + line.sources().size()];
            for (int index = 0; index < slots.length; index++) {
                slots[index] = new Slot(
                        index < results
                                ? line.results().get(index)
                                : line.sources().get(index - results),
                        firstSlot + index);
            }
            isConstant = line.isConstant();
            compares = opcode == Generic.G_ICMP || opcode == Generic.G_FCMP;
            commutes = !line.marks().ordered()
                    && (compares
                            || (opcode.info().is(OpcodeInfo.Trait.COMMUTABLE)
                                    && line.sources().size() >= 2));
            takesTwins = line.marks().manners().contains(MirLine.Manner.TWINS);
            looksThroughCopies = (!direct || isConstant)
                    && opcode != Generic.COPY
                    && !(opcode instanceof Generic generic && generic.isHint());
        }
    }

    final Line[] lines;
    final Line root;
    final int slotCount;
    /** The operands whose values are compared once all is bound, because they may need variables of any line. */
    final Slot[] compared;
    /** The bits of the opcodes that the root's sources must come from. */
    final long feeders;

    final boolean direct;
    final boolean namesBfloat;

    public Template(List<MirLine> pattern, boolean direct, boolean namesBfloat) {
        this.direct = direct;
        this.namesBfloat = namesBfloat;
        lines = new Line[pattern.size()];
        int count = 0;
        for (int index = 0; index < lines.length; index++) {
            lines[index] = new Line(pattern.get(index), direct, count);
            count += lines[index].slots.length;
        }
        slotCount = count;
        root = lines[lines.length - 1];
        planBindings();
        List<Slot> later = new ArrayList<>();
        for (Line line : lines) {
            for (Slot slot : line.slots) {
                boolean hasWidth = slot.written instanceof MirLine.Numeral numeral && numeral.width() != 0;
                if (slot.expr != null && (slot.binds == null || hasWidth)) {
                    later.add(slot);
                }
            }
        }
        compared = later.toArray(new Slot[0]);
        long bits = 0;
        for (Slot slot : root.slots) {
            bits |= slot.feeder == null ? 0 : bitOf(slot.feeder.opcode);
        }
        feeders = bits;
    }

    /** Lines are matched from the last to the first, and names are bound in that order. */
    private void planBindings() {
        Map<String, Integer> places = new HashMap<>();
        Map<String, Slot> binders = new HashMap<>();
        Set<String> variables = new HashSet<>();
        for (int index = lines.length - 1; index >= 0; index--) {
            Line line = lines[index];
            for (Slot slot : line.slots) {
                if (slot.written instanceof MirLine.Register register) {
                    slot.register = register.name();
                    slot.bank = register.bank();
                    slot.fixedType = slot.expr != null && slot.expr.atom() instanceof LLT type ? type.plain() : null;
                    slot.boundAt = places.getOrDefault(slot.register, -1);
                    Slot binder = binders.putIfAbsent(slot.register, slot);
                    if (binder == null) {
                        places.put(slot.register, places.size() + variables.size());
                    } else if (line != root && line.anchor < 0 && slot.number < line.slots[0].number + line.results) {
                        line.anchor = slot.boundAt;
                        binder.feeder = line;
                    }
                }
                String variable = slot.expr == null ? "" : slot.expr.variable();
                slot.binds = !variable.isEmpty() && variables.add(variable) ? variable : null;
            }
        }
    }

    /** Opcodes share bits, so a bit only tells that a definition may have one. */
    static long bitOf(Opcode opcode) {
        return 1L << ((opcode instanceof Generic generic ? generic : Generic.OTHER).ordinal() % Long.SIZE);
    }
}
