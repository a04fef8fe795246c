package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides where one block changes its mode, and changes nothing. Each instruction admits a set of modes, which follows
 * from the solved {@link Demands}. The mode flows forward for as long as it is admitted, and a switch may go up over every
 * instruction that admits both its sides.
 */
final class BlockPlan {
    /**
     * One change of mode.
     *
     * @param before the instruction before which it goes, or null for the block's end
     * @param resumed the plain mode that holds once any strict one is left
     * @param returnsToWqm whether whole quad mode is needed again later
     */
    record Change(@Nullable Instr before, Mode from, Mode resumed, Mode to, boolean returnsToWqm, boolean savesScc) {}

    private final Demands demands;
    private final boolean ownsExec;
    private final List<Instr> instrs = new ArrayList<>();
    /** For each instruction, and last for the block's end. */
    private final int[] admitted;

    private final SwitchPlaces places;
    private final List<Change> changes = new ArrayList<>();
    private final Mode initial;
    private boolean askedAboutScc;
    private int lastPlace;

    /**
     * Plans the instructions from one on.
     *
     * @param ownsExec whether the block starts with all live lanes on, so that whole quad mode follows from exec alone
     */
    BlockPlan(Block block, @Nullable Instr first, boolean ownsExec, Demands demands) {
        this.demands = demands;
        this.ownsExec = ownsExec;
        for (Instr instr = first; instr != null; instr = instr.next()) {
            instrs.add(instr);
        }
        places = new SwitchPlaces(block, instrs);
        admitted = new int[instrs.size() + 1];
        Arrays.setAll(admitted, at -> at < instrs.size() ? admittedBy(at) : admittedAfter(demands.onExit(block)));
        initial = !ownsExec && Mode.WQM.in(demands.onEntry(block)) ? Mode.WQM : Mode.EXACT;
        Mode mode = initial;
        Mode plain = initial;
        for (int at = 0; at < admitted.length; at++) {
            if (!mode.in(admitted[at])) {
                Mode next = plain.in(admitted[at]) ? plain : Mode.narrowestOf(admitted[at]);
                changes.add(change(mode, plain, next, at));
                mode = next;
                plain = next.isStrict() ? plain : next;
            }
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

    private static int admittedAfter(int neededLater) {
        return Mode.WQM.in(neededLater) ? Mode.WQM.bit() : neededLater == 0 ? Mode.PLAIN : neededLater;
    }

    private int admittedBy(int at) {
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
        int modes = Mode.PLAIN & ~demands.forbidden(instr);
        boolean opensShader = at == 0 && ownsExec && Mode.WQM.in(demands.used()) && Mode.WQM.in(modes);
        return opensShader ? Mode.WQM.bit() : modes;
    }

    private SwitchPlaces.Window window(Mode from, Mode to, int last) {
        int first = last;
        while (first > lastPlace && from.in(admitted[first - 1]) && to.in(admitted[first - 1])) {
            first--;
        }
        return new SwitchPlaces.Window(first, last);
    }

    /** Plans the switch that the instruction at a place needs. */
    private Change change(Mode from, Mode plain, Mode to, int needed) {
        SwitchPlaces.Window window = window(from, to, needed);
        boolean narrows = plain == Mode.WQM && to == Mode.EXACT;
        boolean widens = plain == Mode.EXACT && to == Mode.WQM;
        boolean returnsToWqm = needed < instrs.size() && Mode.WQM.in(demands.later(instrs.get(needed)));
        // Helper lanes run for as short as they can, unless an exact stretch between them would act with no lane on.
        boolean mustSpare = ((narrows && returnsToWqm) || widens) && places.actsWithoutLanes(window);
        boolean late = mustSpare ? narrows : admitted[needed] == Mode.WQM.bit();
        boolean clobbersScc = to.isStrict() || (from == Mode.WQM ? narrows : ownsExec && Mode.WQM.in(admitted[needed]));
        boolean writesScc = clobbersScc || narrows;
        askedAboutScc |= clobbersScc;
        lastPlace = writesScc ? places.sparingScc(window, late) : late ? window.last() : window.first();
        Instr before = lastPlace < instrs.size() ? instrs.get(lastPlace) : null;
        return new Change(before, from, plain, to, returnsToWqm, writesScc && places.isSccLive(lastPlace));
    }
}
