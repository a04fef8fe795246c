package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import java.util.List;
import java.util.Optional;

/** What drawing needs of a target. */
public interface FuzzTarget extends Target.Part {
    /** Returns the flags of processors that between them have every way to compile. */
    List<List<String>> tour();

    /** Returns further flags, each list of which is a way to compile for any processor; the likelier ones several times. */
    default List<List<String>> ways(Release release) {
        return List.of(List.of());
    }

    /** Returns the class beside which the target has a file {@code idioms.rules}, if it has one. */
    default Optional<Class<?>> idioms() {
        return Optional.empty();
    }

    Repertoire repertoire(Subtarget subtarget);
}
