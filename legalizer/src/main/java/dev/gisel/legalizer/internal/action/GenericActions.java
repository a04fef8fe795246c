package dev.gisel.legalizer.internal.action;

import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Families;

/** The list of action families. Common ones come first, since later ones are loaded only when needed. */
public final class GenericActions {
    private enum Family {
        LANEWISE,
        LOADS_AND_STORES,
        POINTERS,
    }

    private GenericActions() {}

    private static void define(Family family, ActionTable actions) {
        switch (family) {
            case LANEWISE -> Lanewise.define(actions);
            case LOADS_AND_STORES -> LoadsAndStores.define(actions);
            case POINTERS -> PointerActions.define(actions);
        }
    }

    /** Returns a new table, which all threads can share. */
    public static ActionTable table() {
        return new ActionTable(Families.of(Family.values(), GenericActions::define));
    }
}
