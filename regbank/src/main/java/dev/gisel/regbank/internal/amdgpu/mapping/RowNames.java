package dev.gisel.regbank.internal.amdgpu.mapping;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The names of the rows of all tables, and which of them users may disable. */
final class RowNames {
    private static final Map<String, Boolean> SPARE = new TreeMap<>();

    static {
        for (BankTables layer : BankTables.values()) {
            layer.table().forEach(RowNames::add);
        }
    }

    private RowNames() {}

    private static void add(MappingTable.Subject subject, BankRows rows) {
        BankRows shared = BankTables.shared(subject);
        boolean hasVectorRow = (subject.opcode() == null || ChosenBanks.hasUnit(subject.opcode()))
                && shared != null
                && shared.usual().stream().anyMatch(row -> row.result() != Placement.SCALAR);
        for (BankRow row : rows.usual()) {
            SPARE.merge(row.name(), hasVectorRow && row.result() == Placement.SCALAR, Boolean::logicalAnd);
        }
        for (BankRow row : rows.choices()) {
            SPARE.merge(row.name(), false, Boolean::logicalAnd);
        }
    }

    static Set<String> all() {
        return Collections.unmodifiableSet(SPARE.keySet());
    }

    /** Only a row of the scalar unit can be done without, and only where the vector unit has one too. */
    static boolean canBeDisabled(String name) {
        return SPARE.getOrDefault(name, false);
    }
}
