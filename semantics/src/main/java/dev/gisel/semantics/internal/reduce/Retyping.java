package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Gives the operations simpler types, and makes new ports and constants to suit them. */
final class Retyping {
    private static final List<Integer> PLAINEST_SIZES = List.of(32, 64, 16, 8);

    static final Simplification<UnaryOperator<LLT>> SIMPLER =
            new Simplification<>(Retyping::choices, (work, changes) -> changes.forEach(change -> retype(work, change)));

    private Retyping() {}

    /** Returns how far a type is from a dword. */
    static int oddness(LLT type) {
        int rank = PLAINEST_SIZES.indexOf(type.elementSize());
        return (rank < 0 ? PLAINEST_SIZES.size() : rank) + 8 * (type.count() - 1);
    }

    private static List<Instr> operations(Workpiece work) {
        return work.loose().filter(instr -> !Weight.isGlue(instr)).toList();
    }

    private static List<UnaryOperator<LLT>> choices(Workpiece work) {
        Set<Integer> counts = new TreeSet<>();
        Set<Integer> sizes = new TreeSet<>();
        for (Instr instr : operations(work)) {
            for (Operand operand : instr.operands()) {
                if (operand.isVirtualReg() && operand.reg().type().isValid()) {
                    counts.add(operand.reg().type().count());
                    sizes.add(operand.reg().type().elementSize());
                }
            }
        }
        // The search goes from the last to the first.
        List<UnaryOperator<LLT>> choices = new ArrayList<>();
        for (int size : sizes) {
            for (int plainer : List.of(16, 64, 32)) {
                if (size > 1 && oddness(LLT.scalar(plainer)) < oddness(LLT.scalar(size))) {
                    choices.add(type ->
                            type.elementSize() == size && !type.element().isPointer() ? resized(type, plainer) : type);
                }
            }
        }
        for (int count : counts) {
            IntStream.of(count - 1, count / 2, 2, 1)
                    .filter(fewer -> fewer > 0 && fewer < count)
                    .distinct()
                    .forEach(fewer -> choices.add(type -> type.count() == count ? type.withCount(fewer) : type));
        }
        return choices;
    }

    private static LLT resized(LLT type, int bits) {
        LLT.Kind kind = type.element().kind();
        return type.withElement(LLT.scalar(bits).withKind(kind == LLT.Kind.BFLOAT ? LLT.Kind.FLOAT : kind));
    }

    private static void retype(Workpiece work, UnaryOperator<LLT> change) {
        List<Instr> operations = operations(work);
        Map<Reg, Reg> replacements = new LinkedHashMap<>();
        for (Instr instr : operations) {
            work.noteReadersLost(instr);
            for (Operand operand : instr.operands()) {
                LLT type = operand.isVirtualReg() ? Kinds.of(operand.reg()) : LLT.NONE;
                if (type.isValid() && !change.apply(type).equals(type)) {
                    operand.setReg(replacements.computeIfAbsent(operand.reg(), old -> {
                        Reg reg = work.function.newReg(old);
                        reg.setType(change.apply(type));
                        return reg;
                    }));
                }
            }
            instr.setMemOperands(instr.memOperands().stream()
                    .map(access ->
                            access.type().isValid() ? access.withType(change.apply(access.typeWithKind())) : access)
                    .toList());
        }
        replacements.forEach((old, reg) -> connect(work, old, reg));
    }

    private static void connect(Workpiece work, Reg old, Reg reg) {
        Instr source = old.def();
        if (reg.def() != null) {
            if (old.isUsed()) {
                eraseReaders(work, old);
                work.ports.deliver(reg);
            }
        } else if (source != null && source.is(Generic.G_CONSTANT)) {
            Cuts.constant(
                    Builder.at(source),
                    reg,
                    source.operand(1).intConstant().sextOrTrunc(Long.SIZE).asSigned());
        } else {
            work.ports.receive(reg, work.isUniform(old));
        }
    }

    private static void eraseReaders(Workpiece work, Reg value) {
        for (Operand use : value.uses()) {
            Instr reader = use.instr();
            if (reader.isInserted() && Weight.isGlue(reader)) {
                work.erase(reader);
                reader.results().stream().filter(Reg::isVirtual).forEach(result -> eraseReaders(work, result));
            }
        }
    }
}
