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
        return known == null ? fill() : known;
    }

    private synchronized MappingTable fill() {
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
        return instr.generic().isIntrinsic()
                ? shared(MappingTable.Subject.of(instr))
                : OPCODES.table().rowsOf(instr.opcode());
    }

    static @Nullable BankRows shared(MappingTable.Subject subject) {
        return (subject.opcode() == null ? INTRINSICS : OPCODES).table().rowsOf(subject);
    }

    /** Returns the rows that may apply to an instruction where banks go by uniformity, in order. */
    static List<BankRow> byUniformity(Instr instr) {
        return byUniformity(instr.function().release(), MappingTable.Subject.of(instr));
    }

    static List<BankRow> byUniformity(Release release, MappingTable.Subject subject) {
        List<BankRow> rows = new ArrayList<>();
        if (release.isAtLeast(Release.LLVM_23)) {
            addUsual(UNIFORMITY_23.table().rowsOf(subject), rows);
        }
        addUsual(UNIFORMITY.table().rowsOf(subject), rows);
        addUsual(shared(subject), rows);
        return rows;
    }

    private static void addUsual(@Nullable BankRows found, List<BankRow> rows) {
        if (found != null) {
            rows.addAll(found.usual());
        }
    }
}
