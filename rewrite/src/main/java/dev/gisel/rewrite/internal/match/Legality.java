package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.PassOptions;

/** Answers {@code legal(...)}. The legalizer implements it. */
public interface Legality extends Target.Part {
    boolean isLegal(Query query, Subtarget subtarget, PassOptions options);

    static boolean holds(Query query, Bindings in) {
        Subtarget subtarget = in.subtarget();
        return subtarget
                .table(Legality.class, unused -> subtarget.target().part(Legality.class))
                .isLegal(query, subtarget, in.options());
    }
}
