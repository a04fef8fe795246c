package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tables of mappings, in the order in which they are asked. Each is filled when it is first needed. */
@SuppressWarnings("ImmutableEnumChecker") // A table never changes once it is filled.
enum BankTables {
    UNIFORMITY_23(Llvm23Mappings::addTo),
    UNIFORMITY(UniformityMappings::addTo),
    OPCODES(table -> {
        ValueMappings.addTo(table);
        IntegerMappings.addTo(table);
        FloatMappings.addTo(table);
        MemoryMappings.addTo(table);
    }),
    INTRINSICS(IntrinsicMappings::addTo);

    private final Consumer<MappingTable> filler;
    private volatile @Nullable MappingTable table;

    BankTables(Consumer<MappingTable> filler) {
        this.filler = filler;
    }

    MappingTable table() {
        MappingTable known = table;
        if (known == null) {
            known = new MappingTable();
            filler.accept(known);
            table = known;
        }
        return known;
    }

    /** Returns the rows of {@code regbankselect}, on which banks by uniformity fall back. */
    static @Nullable BankRows shared(Instr instr) {
        return (instr.generic().isIntrinsic() ? INTRINSICS : OPCODES).table().rowsOf(instr);
    }

    /** Returns the rows that may apply to an instruction where banks go by uniformity, in order. */
    static List<BankRow> byUniformity(Instr instr) {
        List<BankRow> rows = new ArrayList<>();
        if (instr.function().release().isAtLeast(Release.LLVM_23)) {
            addUsual(UNIFORMITY_23.table().rowsOf(instr), rows);
        }
        addUsual(UNIFORMITY.table().rowsOf(instr), rows);
        addUsual(shared(instr), rows);
        return rows;
    }

    private static void addUsual(@Nullable BankRows found, List<BankRow> rows) {
        if (found != null) {
            rows.addAll(found.usual());
        }
    }
}
