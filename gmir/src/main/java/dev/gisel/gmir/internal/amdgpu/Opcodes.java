package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.GenericFacts;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** AMDGPU's opcodes by name. */
public final class Opcodes {
    private static final FactTable TABLE = new FactTable(Opcodes.class, "opcodes.txt");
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
            OpcodeInfo info = facts(name);
            return info == null ? null : new Machine(name, info);
        }
    };

    private static final class Images {
        static final FactTable TABLE = new FactTable(Opcodes.class, "image-opcodes.txt");
    }

    private static final class Machine implements Opcode {
        private final String name;
        private final OpcodeInfo info;

        Machine(String name, OpcodeInfo info) {
            this.name = name;
            this.info = info;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public OpcodeInfo info() {
            return info;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private Opcodes() {}

    /** Returns an opcode that must exist. */
    public static Opcode get(String name) {
        return ALL.get(name);
    }

    public static @Nullable Opcode find(String name) {
        return ALL.find(OLDER_SPELLINGS.getOrDefault(name, name));
    }

    static @Nullable OpcodeInfo facts(String name) {
        String[] row = (name.startsWith("IMAGE_") ? Images.TABLE : TABLE).row(name);
        return row == null ? null : GenericFacts.opcodeInfo(row, registers(row[6]), registers(row[7]));
    }

    private static List<Reg> registers(String field) {
        List<Reg> registers = new ArrayList<>();
        for (String name : FactTable.list(field)) {
            registers.add(Registers.get(name));
        }
        return List.copyOf(registers);
    }

    static List<String> names() {
        List<String> names = TABLE.keys();
        names.addAll(Images.TABLE.keys());
        return names;
    }
}
