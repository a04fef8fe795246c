package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Legality;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import dev.gisel.rewrite.internal.match.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the Java rewrites share. */
final class Plans {
    /** A rewrite looks at so many readers of a value, which keeps its cost constant. */
    static final int MOST_READERS = 128;

    private Plans() {}

    /** Returns a plan that emits new definitions of an instruction's results, and erases it. */
    static Optional<Plan> replacing(Instr instr, Consumer<Builder> emitting) {
        return Optional.of(b -> {
            emitting.accept(b);
            instr.erase();
        });
    }

    /** The same with a new register for the result, which so loses its name as it does in LLVM. */
    static Optional<Plan> replacingAnew(Instr instr, BiFunction<Builder, LLT, Reg> emitting) {
        return replacing(instr, b -> Combining.passOn(b, instr.reg(0), emitting.apply(b, Kinds.of(instr.reg(0)))));
    }

    static Optional<Plan> passingOn(Instr instr, Reg value) {
        return replacing(instr, b -> Combining.passOn(b, instr.reg(0), value));
    }

    static boolean isAllowed(Bindings in, Generic opcode, LLT... types) {
        return isAllowed(in, Query.of(opcode, types));
    }

    static boolean isAllowed(Bindings in, Query query) {
        return !in.isLegalized() || Legality.holds(query, in);
    }

    /** Returns the first readers of a value, in the order in which they became so. */
    static List<Instr> readers(Reg reg) {
        List<Instr> readers = new ArrayList<>(4);
        for (Operand use = reg.firstUse(); use != null && readers.size() < MOST_READERS; use = use.nextOfRegister()) {
            if (!use.instr().isDebug()) {
                readers.add(use.instr());
            }
        }
        return readers;
    }

    /** Returns the definition of a value that has one use. */
    static @Nullable Instr soleDef(Reg reg, Generic opcode) {
        return reg.hasOneUse() ? reg.def(opcode) : null;
    }

    static boolean isUndefined(Reg reg) {
        return reg.def(G_IMPLICIT_DEF) != null;
    }

    /** Returns a scalar, or the registers that a vector lists; nothing for another vector. */
    static List<Reg> elements(Reg reg) {
        Instr list = reg.def(G_BUILD_VECTOR);
        return list != null ? list.sources() : reg.type().isVector() ? List.of() : List.of(reg);
    }

    /** Returns each element's value; nothing unless all are integer constants. */
    static List<Bits> constants(Reg reg) {
        List<Bits> values = new ArrayList<>();
        for (Reg element : elements(reg)) {
            Bits value = Values.directConstant(element);
            if (value == null) {
                return List.of();
            }
            values.add(value);
        }
        return values;
    }

    /** Returns a scalar as it is, and makes a vector of several. */
    static Reg listed(Builder b, LLT type, List<Reg> elements) {
        return type.isVector() ? b.buildVector(type, elements) : elements.get(0);
    }

    /** The listeners hear of it twice, since the old source may now be dead. */
    static void setSource(Instr instr, int index, Reg value) {
        instr.changed();
        instr.setReg(index, value);
        instr.changed();
    }
}
