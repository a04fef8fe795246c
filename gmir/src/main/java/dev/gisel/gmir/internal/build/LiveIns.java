package dev.gisel.gmir.internal.build;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;

/** The values that a function receives in physical registers. */
public final class LiveIns {
    private LiveIns() {}

    /** Returns the register that holds what the function received, and copies it on entry if nothing does yet. */
    public static Reg copyOf(MachineFunction function, Reg physical, RegClass regClass, LLT type) {
        Reg held = null;
        for (MachineFunction.LiveIn liveIn : function.liveIns()) {
            held = held == null && liveIn.physical() == physical ? liveIn.virtual() : held;
        }
        if (held == null) {
            held = function.newReg(regClass);
            held.setType(type);
            function.liveIns().add(new MachineFunction.LiveIn(physical, held));
        }
        if (held.def() == null) {
            // The type of a live-in whose copy was dropped is not in the file.
            if (!held.type().isValid() && function.corrects(Correction.LIVE_IN_TYPE)) {
                held.setType(type);
            }
            Block entry = function.entry();
            new Builder(function).moveTo(entry, entry.first()).copy(held, physical);
            if (!entry.hasLiveIn(physical)) {
                entry.addLiveIn(physical);
            }
        }
        return held;
    }
}
