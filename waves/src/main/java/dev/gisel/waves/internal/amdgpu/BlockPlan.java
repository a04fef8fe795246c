package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides where one block changes its mode. It changes nothing. */
final class BlockPlan {
    /**
     * One change of mode.
     *
     * @param before the instruction before which it goes, or null for the block's end
     * @param resumed the plain mode that holds once any strict one is left
     * @param returnsToWqm whether whole quad mode is needed again later
     */
    record Change(@Nullable Instr before, Mode from, Mode resumed, Mode to, boolean returnsToWqm, boolean savesScc) {}

    private final Block block;
    private final Demands demands;
    private final boolean ownsExec;
    private final List<Instr> instrs = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final BitSet sccLiveBefore = new BitSet();
    private final Mode initial;
    private boolean askedAboutScc;
    private Mode mode;
    private Mode plainMode;

    /**
     * Plans the instructions from one on.
     *
     * @param ownsExec whether the block starts with all live lanes on, so that whole quad mode follows from exec alone
     */
    BlockPlan(Block block, @Nullable Instr first, boolean ownsExec, Demands demands) {
        this.block = block;
        this.demands = demands;
        this.ownsExec = ownsExec;
        for (Instr instr = first; instr != null; instr = instr.next()) {
            instrs.add(instr);
        }
        findLiveScc();
        initial = !ownsExec && Mode.WQM.in(demands.onEntry(block)) ? Mode.WQM : Mode.EXACT;
        mode = initial;
        plainMode = initial;
        // A change may go anywhere since the last instruction that cares: these are the earliest places.
        int forStrict = 0;
        int forPlain = 0;
        for (int at = 0; at <= instrs.size(); at++) {
            int allowed = at == instrs.size() ? allowedAtEnd() : allowedAt(at);
            if (!mode.in(allowed)) {
                boolean strict = mode.isStrict() || (allowed & Mode.STRICT) != 0;
                forPlain = Math.max(forPlain, change(strict ? forStrict : forPlain, at, allowed));
            }
            forStrict = allowed == Mode.ANY ? forStrict : at + 1;
            forPlain = allowed == Mode.ANY || allowed == Mode.PLAIN ? forPlain : at + 1;
        }
    }

    Mode initial() {
        return initial;
    }

    List<Change> changes() {
        return changes;
    }

    boolean askedAboutScc() {
        return askedAboutScc;
    }

    private void findLiveScc() {
        boolean live = false;
        for (Block successor : block.successors()) {
            live |= successor.hasLiveIn(Registers.SCC);
        }
        sccLiveBefore.set(instrs.size(), live);
        for (int at = instrs.size() - 1; at >= 0; at--) {
            Instr instr = instrs.get(at);
            live = ExecEffects.reads(instr, Registers.SCC) || (live && !ExecEffects.writes(instr, Registers.SCC));
            sccLiveBefore.set(at, live);
        }
    }

    private int allowedAtEnd() {
        int onExit = demands.onExit(block);
        return Mode.WQM.in(onExit) ? Mode.WQM.bit() : onExit == Mode.EXACT.bit() ? onExit : Mode.PLAIN;
    }

    private int allowedAt(int at) {
        Instr instr = instrs.get(at);
        if (!ExecEffects.dependsOnLanes(instr)) {
            return Mode.ANY;
        }
        if (instr.is(OpcodeInfo.Trait.BRANCH) && demands.later(instr) == Mode.EXACT.bit()) {
            return Mode.EXACT.bit();
        }
        Mode demanded = demands.demanded(instr);
        if (demanded != null) {
            return demanded.bit();
        }
        int allowed = Mode.PLAIN & ~demands.forbidden(instr);
        boolean opensShader = at == 0 && ownsExec && Mode.WQM.in(demands.used()) && Mode.WQM.in(allowed);
        return opensShader ? Mode.WQM.bit() : allowed;
    }

    /** Plans a change between two places, and returns the one that it chose. */
    private int change(int earliest, int latest, int allowed) {
        Mode next = plainMode.in(allowed) ? plainMode : Mode.values()[Integer.numberOfTrailingZeros(allowed)];
        boolean narrows = plainMode == Mode.WQM && next == Mode.EXACT;
        boolean widens = plainMode == Mode.EXACT && next == Mode.WQM;
        boolean returnsToWqm = latest < instrs.size() && Mode.WQM.in(demands.later(instrs.get(latest)));
        boolean late = allowed == Mode.WQM.bit();
        // An exact stretch inside whole quad mode may run with no lane on.
        if (((narrows && returnsToWqm) || widens) && anyActsWithoutLanes(earliest, latest)) {
            late = narrows;
        }
        boolean clobbersScc = next.isStrict() || (mode == Mode.WQM ? narrows : ownsExec && Mode.WQM.in(allowed));
        int at = late ? latest : earliest;
        if (clobbersScc || narrows) {
            askedAboutScc |= clobbersScc;
            at = pastWritesOfExec(late ? beforeLiveScc(earliest, latest) : afterLiveScc(earliest, latest), latest);
        }
        Instr before = at < instrs.size() ? instrs.get(at) : null;
        changes.add(new Change(
                before, mode, plainMode, next, returnsToWqm, (clobbersScc || narrows) && sccLiveBefore.get(at)));
        mode = next;
        plainMode = next.isStrict() ? plainMode : next;
        return at;
    }

    private boolean anyActsWithoutLanes(int from, int to) {
        for (Instr instr : instrs.subList(from, to)) {
            if (ExecEffects.actsWithoutLanes(instr)) {
                return true;
            }
        }
        return false;
    }

    /** Moves up over the definitions of SCC for as long as it is live and they lie in reach. */
    private int beforeLiveScc(int earliest, int latest) {
        int chosen = latest;
        for (int at = latest - 1; at >= earliest && sccLiveBefore.get(chosen); at--) {
            chosen = ExecEffects.writes(instrs.get(at), Registers.SCC) ? at : chosen;
        }
        return chosen;
    }

    /** Moves down over the last uses of SCC for as long as it is live and they lie in reach. */
    private int afterLiveScc(int earliest, int latest) {
        int chosen = earliest;
        for (int at = earliest; at < latest && sccLiveBefore.get(chosen); at++) {
            boolean endsValue = !sccLiveBefore.get(at + 1) || ExecEffects.writes(instrs.get(at), Registers.SCC);
            chosen = endsValue ? at + 1 : chosen;
        }
        return chosen;
    }

    /** Control flow must have restored its lanes before a mode is derived from them. */
    private int pastWritesOfExec(int from, int latest) {
        int at = from;
        while (at < latest && ExecEffects.writes(instrs.get(at), Registers.EXEC)) {
            at++;
        }
        return at;
    }
}
