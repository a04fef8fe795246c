package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import java.util.BitSet;
import java.util.List;

/** Chooses among the places of a block where a switch of modes could go. Place N is before its Nth instruction. */
final class SwitchPlaces {
    /** The places from one to another, both included. */
    record Window(int first, int last) {}

    private final List<Instr> instrs;
    private final BitSet sccLive = new BitSet();

    /** The instructions reach to the block's end. */
    SwitchPlaces(Block block, List<Instr> instrs) {
        this.instrs = instrs;
        boolean live = block.successors().stream().anyMatch(successor -> successor.hasLiveIn(Registers.SCC));
        sccLive.set(instrs.size(), live);
        for (int at = instrs.size() - 1; at >= 0; at--) {
            live = ExecEffects.reads(instrs.get(at), Registers.SCC) || (live && !writesScc(at));
            sccLive.set(at, live);
        }
    }

    boolean isSccLive(int place) {
        return sccLive.get(place);
    }

    /** Whether an instruction between the window's places has an effect even with no lane on. */
    boolean actsWithoutLanes(Window window) {
        return instrs.subList(window.first, window.last).stream().anyMatch(ExecEffects::actsWithoutLanes);
    }

    /** Returns the place nearest to one end of the window for a switch that writes SCC: where that is dead, if it can. */
    int sparingScc(Window window, boolean late) {
        int place = late ? window.last : window.first;
        for (int passed = 0; passed < window.last - window.first && isSccLive(place); passed++) {
            int at = late ? window.last - 1 - passed : window.first + passed;
            if (writesScc(at) || (!late && !isSccLive(at + 1))) {
                place = late ? at : at + 1;
            }
        }
        // Control flow must have restored its lanes before a mode is derived from them.
        while (place < window.last && ExecEffects.writes(instrs.get(place), Registers.EXEC)) {
            place++;
        }
        return place;
    }

    private boolean writesScc(int at) {
        return ExecEffects.writes(instrs.get(at), Registers.SCC);
    }
}
