package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the definitions that a read may see, in a function that need not be in SSA form. A register is made of pieces
 * of 16 bits, a bit of a mask each, which sub-register operands write one by one. It describes the function as it was
 * when it was made.
 */
public final class Definitions {
    public static final long ALL_PIECES = -1;

    /** What is defined: a virtual register, or the {@link Span} of one dword of a physical one. */
    private record InBlock(Object location, Block block) {}

    private record Point(Object location, Object at, long pieces) {}

    private record Step(
            Object location, Block block, @Nullable Instr before, long pieces) {}

    /** Hears of a backward walk from reads to definitions. */
    public interface Visitor {
        void reached(Operand definition);

        /** The value is held from a definition or the block's start, up to an instruction or the block's end. */
        default void held(Block block, @Nullable Operand from, @Nullable Instr until) {}
    }

    private final Map<InBlock, List<Operand>> inOrder = new HashMap<>();

    /** Most virtual registers have one definition, which is here by their number and not in {@link #inOrder}. */
    private final @Nullable Operand[] sole;

    public Definitions(MachineFunction function) {
        sole = new Operand[function.regs().size()];
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                for (int index = 0; index < instr.operandCount(); index++) {
                    if (instr.operand(index).isDef()) {
                        add(instr.operand(index), block);
                    }
                }
            }
        }
    }

    private void add(Operand definition, Block block) {
        Reg reg = definition.reg();
        if (reg.isVirtual() && reg.hasOneDef()) {
            sole[reg.number()] = definition;
            return;
        }
        for (Object location : locationsOf(reg)) {
            inOrder.computeIfAbsent(new InBlock(location, block), unused -> new ArrayList<>(2))
                    .add(definition);
        }
    }

    private @Nullable Operand soleOf(Object location) {
        return location instanceof Reg reg && reg.number() < sole.length ? sole[reg.number()] : null;
    }

    private List<Operand> in(Block block, Object location) {
        Operand only = soleOf(location);
        if (only == null) {
            return inOrder.getOrDefault(new InBlock(location, block), List.of());
        }
        return only.instr().block() == block ? List.of(only) : List.of();
    }

    private static List<?> locationsOf(Reg reg) {
        return reg.isVirtual() ? List.of(reg) : dwordsOf(reg.span());
    }

    static List<Span> dwordsOf(Span span) {
        List<Span> dwords = new ArrayList<>();
        for (int offset = span.offset() / 32 * 32; offset < span.offset() + span.size(); offset += 32) {
            dwords.add(new Span(span.file(), offset, 32));
        }
        return dwords;
    }

    public static long pieces(int offset, int size) {
        int count = (size + 15) / 16;
        return (count == 0 || count >= Long.SIZE ? ALL_PIECES : (1L << count) - 1) << (offset / 16);
    }

    public static long piecesOf(Operand operand) {
        SubRegIndex part = operand.subReg();
        if (!operand.reg().isVirtual()) {
            return ALL_PIECES;
        }
        return part == null ? pieces(0, operand.reg().size()) : pieces(part.offset(), part.size());
    }

    public static boolean reads(Operand operand) {
        return operand.isUse()
                && !operand.has(Operand.UNDEF)
                && !operand.instr().isDebug();
    }

    /** Starts walks that share one memory, so that together they pass no point twice. */
    public Search search() {
        return new Search();
    }

    /** Walks that never repeat each other. */
    public final class Search {
        private final Set<Point> passed = new HashSet<>();
        private final Deque<Step> steps = new ArrayDeque<>();

        private Search() {}

        /** Walks back from an operand to the definitions of these pieces. A phi reads at the end of its predecessor. */
        public void from(Operand read, long pieces, Visitor visitor) {
            Instr instr = read.instr();
            for (Object location : locationsOf(read.reg())) {
                steps.push(
                        instr.isPhi() && read.isUse()
                                ? new Step(
                                        location,
                                        instr.operand(read.index() + 1).block(),
                                        null,
                                        pieces)
                                : new Step(location, instr.block(), instr, pieces));
            }
            while (!steps.isEmpty()) {
                take(steps.pop(), visitor);
            }
        }

        /** Finds the same definitions, without a walk where there can be only one. That one may be found again. */
        public void sourcesOf(Operand read, long pieces, Consumer<Operand> found) {
            Operand only = read.reg().isVirtual() ? soleOf(read.reg()) : null;
            if (only != null && only.subReg() == null) {
                found.accept(only);
            } else {
                from(read, pieces, found::accept);
            }
        }

        private void take(Step step, Visitor visitor) {
            List<Operand> definitions = in(step.block, step.location);
            long missing = step.pieces;
            for (int index = countBefore(definitions, step.before) - 1; index >= 0; index--) {
                Operand definition = definitions.get(index);
                // An undef write of one part leaves the others without a value.
                long written = definition.has(Operand.UNDEF) ? ALL_PIECES : piecesOf(definition);
                visitor.held(step.block, definition, step.before);
                if (!passed.add(new Point(step.location, definition, missing))) {
                    return;
                }
                if ((written & missing) != 0) {
                    visitor.reached(definition);
                }
                missing &= ~written;
                if (missing == 0) {
                    return;
                }
            }
            visitor.held(step.block, null, step.before);
            for (Block predecessor : step.block.predecessors()) {
                if (passed.add(new Point(step.location, predecessor, missing))) {
                    steps.push(new Step(step.location, predecessor, null, missing));
                }
            }
        }
    }

    private static int countBefore(List<Operand> definitions, @Nullable Instr limit) {
        int low = limit == null ? definitions.size() : 0;
        int high = definitions.size();
        while (limit != null && low < high) {
            int middle = (low + high) >>> 1;
            if (definitions.get(middle).instr().isBefore(limit)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
