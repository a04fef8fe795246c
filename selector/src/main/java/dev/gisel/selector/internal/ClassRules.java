package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import org.jspecify.annotations.Nullable;

/** How a processor's banks and register classes relate. */
public interface ClassRules {
    /** Returns the class that the register has, or else the usual one for its bank and type, if there is one. */
    @Nullable
    RegClass usualClass(Reg reg);

    /** Returns the largest class within both, if there is one. */
    @Nullable
    RegClass common(RegClass first, RegClass second);

    /** Returns the class or its largest subclass that a virtual register may have, if there is one. */
    @Nullable
    RegClass allocatable(RegClass regClass);

    /** Whether a register of the bank may take the class. */
    boolean covers(Bank bank, RegClass regClass);
}
