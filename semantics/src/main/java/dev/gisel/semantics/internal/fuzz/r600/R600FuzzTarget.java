package dev.gisel.semantics.internal.fuzz.r600;

import dev.gisel.semantics.internal.fuzz.draw.FuzzTarget;
import java.util.List;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.semantics.internal.fuzz.draw.Repertoire;
import dev.gisel.gmir.internal.ir.Subtarget;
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
