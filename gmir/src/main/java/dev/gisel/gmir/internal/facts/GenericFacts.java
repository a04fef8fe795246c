package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The opcodes and intrinsics that every target has. */
public final class GenericFacts {
    private static final FactTable OPCODES = new FactTable(GenericFacts.class, "opcodes.txt");

    private GenericFacts() {}

    private static final class Intrinsics extends Interned<Intrinsic> {
        static final FactTable TABLE = new FactTable(GenericFacts.class, "intrinsics.txt");
        static final Intrinsics ALL = new Intrinsics();

        @Override
        protected @Nullable Intrinsic make(String name) {
            String[] row = TABLE.row(name);
            return row == null ? null : new Intrinsic(row);
        }
    }

    public static @Nullable Intrinsic intrinsic(String name) {
        return Intrinsics.ALL.find(name);
    }

    public static List<String> intrinsicNames() {
        return Intrinsics.TABLE.keys();
    }

    public static OpcodeInfo opcodeInfo(String name) {
        String[] row = OPCODES.row(name);
        return row == null ? OpcodeInfo.EMPTY : opcodeInfo(row, List.of(), List.of());
    }

    /** Reads a row of an opcode table, whose last two fields the caller has turned into registers. */
    public static OpcodeInfo opcodeInfo(String[] row, List<Reg> implicitDefs, List<Reg> implicitUses) {
        List<OpcodeInfo.OperandInfo> operands = new ArrayList<>();
        for (String operand : FactTable.list(row[5])) {
            String[] parts = operand.split(":", -1);
            boolean early = parts[parts.length - 1].equals("early");
            int tiedTo = parts.length > (early ? 4 : 3) ? Integer.parseInt(parts[3]) : -1;
            operands.add(new OpcodeInfo.OperandInfo(parts[0], parts[1], Integer.parseInt(parts[2]), tiedTo, early));
        }
        return new OpcodeInfo(
                Integer.parseInt(row[1]),
                Long.parseUnsignedLong(row[2], 16),
                Long.parseUnsignedLong(row[3], 16),
                Integer.parseInt(row[4], 16),
                List.copyOf(operands),
                implicitDefs,
                implicitUses);
    }
}
