package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.function.Function;

/** Takes instructions out, and gives their readers something else to read. */
final class Cuts {
    /** What was computed becomes an argument, and what only served it goes too. */
    static final Simplification<Instr> WITH_FEEDERS =
            new Simplification<>(work -> work.loose().toList(), Cuts::cut);

    /** The same, but what served it becomes a result, so that a wrong value stays in sight. */
    static final Simplification<Instr> BETWEEN_PORTS =
            new Simplification<>(work -> work.loose().toList(), (work, instrs) -> {
                cut(work, instrs);
                work.orphans().forEach(work.ports::deliver);
            });

    static final Simplification<Instr> TO_FIRST_OPERAND = shortcut(likes -> likes.get(0));
    static final Simplification<Instr> TO_LAST_OPERAND = shortcut(likes -> likes.get(likes.size() - 1));
    static final Simplification<Instr> TO_ZERO = toConstant(0);
    static final Simplification<Instr> TO_ONE = toConstant(1);

    private Cuts() {}

    private static void cut(Workpiece work, List<Instr> instrs) {
        instrs.forEach(work::erase);
        for (Instr instr : instrs) {
            for (Reg result : instr.results()) {
                if (result.isVirtual() && result.def() == null && result.isUsed()) {
                    work.ports.receive(result, work.isUniform(result));
                }
            }
        }
    }

    private static Simplification<Instr> shortcut(Function<List<Reg>, Reg> choice) {
        return Simplification.ofEach(
                (work, instr) -> !operandsLikeResult(work, instr).isEmpty(), (work, instr) -> {
                    // An earlier shortcut may have changed the operands.
                    List<Reg> likes = operandsLikeResult(work, instr);
                    if (!likes.isEmpty()) {
                        instr.reg(0).replaceUsesWith(choice.apply(likes));
                        work.erase(instr);
                    }
                });
    }

    private static List<Reg> operandsLikeResult(Workpiece work, Instr instr) {
        if (!hasOneValue(instr)) {
            return List.of();
        }
        Reg result = instr.reg(0);
        return instr.registersRead().stream()
                .filter(source -> source.isVirtual()
                        && source != result
                        && Kinds.of(source).equals(Kinds.of(result))
                        && source.bank() == result.bank()
                        && source.regClass() == result.regClass()
                        && (!instr.isPhi() || isThereBefore(work, source, instr.block())))
                .toList();
    }

    private static boolean isThereBefore(Workpiece work, Reg value, Block block) {
        Instr def = value.def();
        return def != null && def.block() != block && work.dominators().dominates(def.block(), block);
    }

    private static boolean hasOneValue(Instr instr) {
        return instr.defCount() == 1 && instr.reg(0).isVirtual() && instr.reg(0).hasOneDef();
    }

    private static Simplification<Instr> toConstant(int value) {
        return Simplification.ofEach(
                (work, instr) -> hasOneValue(instr)
                        && instr.type(0).isValid()
                        && instr.reg(0).bank() == null,
                (work, instr) -> {
                    Block block = instr.block();
                    Instr next = instr.isPhi() ? block.firstNonPhi() : instr.next();
                    work.erase(instr);
                    constant(new Builder(work.function).moveTo(block, next), instr.reg(0), value);
                });
    }

    static void constant(Builder b, Reg result, long value) {
        LLT.Kind kind = Kinds.of(result).element().kind();
        if (kind == LLT.Kind.FLOAT || kind == LLT.Kind.BFLOAT) {
            b.floatConstant(result, (double) value);
        } else {
            b.constant(result, value);
        }
    }
}
