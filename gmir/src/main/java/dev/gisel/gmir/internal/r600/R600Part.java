package dev.gisel.gmir.internal.r600;

import dev.gisel.gmir.internal.ir.Target;

/** R600's share of a pass. All are services of this one interface, so that no run for another target meets them. */
public interface R600Part extends Target.Part {
    @Override
    default String architecture() {
        return R600Target.ARCHITECTURE;
    }
}
