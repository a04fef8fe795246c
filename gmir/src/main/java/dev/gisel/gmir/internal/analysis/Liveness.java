package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where registers hold values that are still needed, in a function that need not be in SSA form. It describes the
 * function as it was when it was made.
 *
 * <p>Each instruction has four points: before it, where it writes early-clobber results, where it reads and writes the
 * others, and after it. So a result may share a register with a source that dies there, unless it is early-clobber.
 */
public final class Liveness {
    private static final int EARLY = 1;
    private static final int USUAL = 2;
    private static final int AFTER = 3;
    private static final int POINTS = 4;

    private final Definitions definitions;
    private final int[] instrPoints;
    private final int[] blockStarts;
    private final int[] blockEnds;

    public Liveness(MachineFunction function) {
        definitions = new Definitions(function);
        instrPoints = new int[function.instrIdLimit()];
        blockStarts = new int[function.blockNumberLimit()];
        blockEnds = new int[function.blockNumberLimit()];
        int point = 0;
        for (Block block : function.blocks()) {
            blockStarts[block.number()] = point;
            point += POINTS;
            for (Instr instr : block) {
                instrPoints[instr.id()] = point;
                point += POINTS;
            }
            blockEnds[block.number()] = point;
        }
    }

    /** Returns the point at which an instruction has read its sources: what is live here outlives it or is its result. */
    public int pointOf(Instr instr) {
        return instrPoints[instr.id()] + USUAL;
    }

    private int pointOf(Operand definition) {
        return instrPoints[definition.instr().id()] + (definition.has(Operand.EARLY_CLOBBER) ? EARLY : USUAL);
    }

    /** Returns where any of these {@linkplain Definitions#pieces pieces} of a virtual register is written or needed. */
    public LiveRange rangeOf(Reg reg, long pieces) {
        LiveRange.Gatherer range = new LiveRange.Gatherer();
        Definitions.Visitor visitor = new Definitions.Visitor() {
            @Override
            public void reached(Operand definition) {}

            @Override
            public void held(Block block, @Nullable Operand from, @Nullable Instr until) {
                range.add(
                        from == null ? blockStarts[block.number()] : pointOf(from),
                        until == null ? blockEnds[block.number()] : pointOf(until));
            }
        };
        Definitions.Search search = definitions.search();
        for (Operand use : reg.uses()) {
            long read = Definitions.piecesOf(use) & pieces;
            if (read != 0 && Definitions.reads(use)) {
                search.from(use, read, visitor);
            }
        }
        for (Operand definition : reg.defs()) {
            if ((Definitions.piecesOf(definition) & pieces) != 0) {
                range.add(pointOf(definition), instrPoints[definition.instr().id()] + AFTER);
            }
        }
        return range.finish();
    }

    /** Returns the definitions after which no part of a virtual register is needed. A write of a part needs the rest. */
    public List<Operand> deadDefinitions(Reg reg) {
        List<Operand> dead = reg.defs();
        if (dead.size() == 1) {
            for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
                if (Definitions.reads(use)) {
                    return List.of();
                }
            }
            return dead;
        }
        Set<Operand> needed = new HashSet<>();
        Definitions.Search search = definitions.search();
        long whole = Definitions.pieces(0, reg.size());
        for (Operand use : reg.uses()) {
            if (Definitions.reads(use)) {
                search.from(use, whole, needed::add);
            }
        }
        for (Operand definition : dead) {
            if (definition.subReg() != null && !definition.has(Operand.UNDEF)) {
                search.from(definition, whole, needed::add);
            }
        }
        dead.removeAll(needed);
        return dead;
    }

    /** Returns the physical registers that a block needs on entry, given the live-ins of its successors. */
    public static List<Reg> physicalLiveIns(Block block, Function<Span, @Nullable Reg> registerAt) {
        Set<Reg> live = new LinkedHashSet<>();
        for (Block successor : block.successors()) {
            for (Block.LiveIn liveIn : successor.liveIns()) {
                live.add(liveIn.reg());
            }
        }
        for (Instr instr = block.last(); instr != null; instr = instr.previous()) {
            for (Operand operand : instr.operands()) {
                if (operand.isDef() && operand.reg().isPhysical()) {
                    removeWritten(live, operand.reg(), registerAt);
                }
            }
            for (Operand operand : instr.operands()) {
                if (Definitions.reads(operand) && operand.reg().isPhysical()) {
                    live.add(operand.reg());
                }
            }
        }
        List<Reg> widest = new ArrayList<>(live);
        for (Reg whole : live) {
            widest.removeIf(part -> part != whole && whole.span().contains(part.span()));
        }
        return widest;
    }

    private static void removeWritten(Set<Reg> live, Reg written, Function<Span, @Nullable Reg> registerAt) {
        for (Reg reg : List.copyOf(live)) {
            if (reg.overlaps(written)) {
                live.remove(reg);
                for (Span dword : Definitions.dwordsOf(reg.span())) {
                    Reg rest = dword.overlaps(written.span()) ? null : registerAt.apply(dword);
                    if (rest != null) {
                        live.add(rest);
                    }
                }
            }
        }
    }
}
