package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The opcodes and intrinsics that every target has. */
public final class GenericFacts {
    private static final FactTable OPCODES = new FactTable(GenericFacts.class, "opcodes");

    private static final IntrinsicTable INTRINSICS =
            new IntrinsicTable(new FactTable(GenericFacts.class, "intrinsics"));

    private GenericFacts() {}

    public static IntrinsicTable intrinsics() {
        return INTRINSICS;
    }

    public static PerRelease<OpcodeInfo> opcode(String name) {
        return new PerRelease<>() {
            @Override
            protected @Nullable OpcodeInfo read(Release release) {
                String[] row = OPCODES.row(release, release.spelling(name));
                return row != null
                        ? opcodeInfo(row, List.of(), List.of())
                        : name.equals("OTHER") ? OpcodeInfo.EMPTY : null;
            }
        };
    }

    /** Reads a row of an opcode table, whose last two fields the caller has turned into registers. */
    public static OpcodeInfo opcodeInfo(String[] row, List<Reg> implicitDefs, List<Reg> implicitUses) {
        List<OpcodeInfo.OperandInfo> operands = new ArrayList<>();
        for (String operand : FactTable.list(row[5])) {
            String[] parts = operand.split(":", -1);
            boolean early = parts[parts.length - 1].equals("early");
            int tiedTo = parts.length > (early ? 4 : 3) ? Integer.parseInt(parts[3]) : -1;
            int typeIndex = parts[2].startsWith("type") ? Integer.parseInt(parts[2].substring("type".length())) : -1;
            operands.add(
                    new OpcodeInfo.OperandInfo(parts[0], parts[1], typeIndex, parts[2].equals("imm"), tiedTo, early));
        }
        return new OpcodeInfo(
                Integer.parseInt(row[1]),
                OpcodeInfo.Trait.maskOf(FactTable.list(row[2])),
                FactTable.list(row[3]),
                bounds(row[4]),
                List.copyOf(operands),
                implicitDefs,
                implicitUses);
    }

    /** Reads ranges of encoding groups, such as {@code gfx801-gfx1010,gfx1200-}. */
    private static List<Integer> bounds(String field) {
        List<Integer> bounds = new ArrayList<>();
        for (String range : FactTable.list(field)) {
            for (String group : range.split("-", -1)) {
                if (!group.isEmpty()) {
                    bounds.add(groupNumber(group));
                }
            }
        }
        return List.copyOf(bounds);
    }

    /** An encoding group is named after its oldest processor, whose digits put the groups in order. */
    public static int groupNumber(String group) {
        return Integer.parseInt(group.substring("gfx".length()), 16);
    }
}
