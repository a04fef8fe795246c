package dev.gisel.semantics.internal.fuzz.r600;

import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.semantics.internal.fuzz.draw.FuzzTarget;
import dev.gisel.semantics.internal.fuzz.draw.Repertoire;
import java.util.List;

/** R600's share of drawing. */
public final class R600FuzzTarget implements FuzzTarget, R600Part {
    @Override
    public List<List<String>> tour() {
        return List.of(List.of("-mcpu=cypress"), List.of("-mcpu=barts"));
    }

    @Override
    public Repertoire repertoire(Subtarget subtarget) {
        return new R600Repertoire(subtarget);
    }
}
