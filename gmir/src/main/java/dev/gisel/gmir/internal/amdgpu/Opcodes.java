package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.GenericFacts;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.facts.MachineOpcode;
import dev.gisel.gmir.internal.facts.PerRelease;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** AMDGPU's opcodes by name. */
public final class Opcodes {
    private static final FactTable TABLE = new FactTable(Opcodes.class, "opcodes");
    private static final FactTable IMAGES = new FactTable(Opcodes.class, "image-opcodes");
    private static final Map<String, String> OLDER_SPELLINGS = Map.of(
            "STRICTWWM",
            "STRICT_WWM",
            "STRICTWQM",
            "STRICT_WQM",
            "ENTER_STRICTWWM",
            "ENTER_STRICT_WWM",
            "ENTER_STRICTWQM",
            "ENTER_STRICT_WQM",
            "EXIT_STRICTWWM",
            "EXIT_STRICT_WWM",
            "EXIT_STRICTWQM",
            "EXIT_STRICT_WQM");

    private static final Interned<Opcode> ALL = new Interned<>() {
        @Override
        protected @Nullable Opcode make(String name) {
            if (name.startsWith("G_")) {
                for (AmdgpuOp op : AmdgpuOp.values()) {
                    if (op.name().equals(name)) {
                        return op;
                    }
                }
            }
            return tableOf(name).firstWith(name) == null ? null : new MachineOpcode(name, facts(name));
        }
    };

    private Opcodes() {}

    /** Returns an opcode that must exist in some release. */
    public static Opcode get(String name) {
        return ALL.get(name);
    }

    public static @Nullable Opcode find(Release release, String written) {
        String name = OLDER_SPELLINGS.getOrDefault(written, written);
        Opcode known = ALL.known(name);
        // A miss must not load the tables of other releases.
        boolean mayExist =
                known != null || name.startsWith("G_") || tableOf(name).row(release, name) != null;
        Opcode opcode = known == null && mayExist ? ALL.find(name) : known;
        return opcode != null && opcode.isIn(release) ? opcode : null;
    }

    private static FactTable tableOf(String name) {
        return name.startsWith("IMAGE_") ? IMAGES : TABLE;
    }

    static PerRelease<OpcodeInfo> facts(String name) {
        return new PerRelease<>() {
            @Override
            protected @Nullable OpcodeInfo read(Release release) {
                String[] row = tableOf(name).row(release, name);
                return row == null ? null : GenericFacts.opcodeInfo(row, registers(row[6]), registers(row[7]));
            }
        };
    }

    private static List<Reg> registers(String field) {
        List<Reg> registers = new ArrayList<>();
        for (String name : FactTable.list(field)) {
            registers.add(Registers.get(name));
        }
        return List.copyOf(registers);
    }

    static List<String> names(Release release) {
        List<String> names = TABLE.keys(release);
        names.addAll(IMAGES.keys(release));
        return names;
    }
}
