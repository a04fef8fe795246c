package dev.gisel.legalizer.internal.action;

import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Families;

/** The list of action families. Common ones come first, since later ones are loaded only when needed. */
public final class GenericActions {
    private enum Family {
        LANEWISE,
        VALUES,
        MERGES,
        PHIS,
        RESHAPING,
        ELEMENT_ACCESS,
        BIT_RANGES,
        WIDENING,
        LOGIC,
        SUMS,
        SHIFTS,
        COMPARES,
        BIT_COUNTS,
        SATURATION,
        LOADS_AND_STORES,
        POINTERS,
        PRODUCTS,
        FUNNEL_SHIFTS,
        BIT_ORDER,
        FLOAT_ARITHMETIC,
        CONVERSIONS,
        FLOAT_CLASSES,
        REDUCTIONS,
        SIGN_COUNTS,
    }

    private GenericActions() {}

    private static void define(Family family, ActionTable actions) {
        switch (family) {
            case LANEWISE -> Lanewise.define(actions);
            case VALUES -> ValueActions.define(actions);
            case MERGES -> Merges.define(actions);
            case PHIS -> Phis.define(actions);
            case RESHAPING -> Reshaping.define(actions);
            case ELEMENT_ACCESS -> ElementAccess.define(actions);
            case BIT_RANGES -> BitRanges.define(actions);
            case WIDENING -> Widening.define(actions);
            case LOGIC -> Logic.define(actions);
            case SUMS -> Sums.define(actions);
            case SHIFTS -> Shifts.define(actions);
            case COMPARES -> Compares.define(actions);
            case BIT_COUNTS -> BitCounts.define(actions);
            case SATURATION -> Saturation.define(actions);
            case LOADS_AND_STORES -> LoadsAndStores.define(actions);
            case POINTERS -> PointerActions.define(actions);
            case PRODUCTS -> Products.define(actions);
            case FUNNEL_SHIFTS -> FunnelShifts.define(actions);
            case BIT_ORDER -> BitOrder.define(actions);
            case FLOAT_ARITHMETIC -> FloatArithmetic.define(actions);
            case CONVERSIONS -> Conversions.define(actions);
            case FLOAT_CLASSES -> FloatClasses.define(actions);
            case REDUCTIONS -> Reductions.define(actions);
            case SIGN_COUNTS -> SignCounts.define(actions);
        }
    }

    /** Returns a new table, which all threads can share. */
    public static ActionTable table() {
        return new ActionTable(Families.of(Family.values(), GenericActions::define));
    }
}
