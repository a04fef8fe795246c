package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** BankRows by opcode and by intrinsic. It is filled once, and then only read. */
final class MappingTable {
    /** What rows are for: an opcode, or else an intrinsic. */
    record Subject(@Nullable Opcode opcode, String intrinsic) {
        static Subject of(Opcode opcode, @Nullable Intrinsic intrinsic) {
            return intrinsic == null ? new Subject(opcode, "") : new Subject(null, intrinsic.name());
        }

        static Subject of(Instr instr) {
            return of(instr.opcode(), instr.generic().isIntrinsic() ? instr.intrinsic() : null);
        }
    }

    private final Map<Opcode, BankRows> byOpcode = new HashMap<>();
    private final @Nullable BankRows[] byGeneric = new BankRows[Generic.values().length];
    private final Map<String, BankRows> byIntrinsic = new HashMap<>();

    BankRows of(String family, Opcode... opcodes) {
        BankRows rows = new BankRows(family);
        for (Opcode opcode : opcodes) {
            putNew(byOpcode, opcode, rows);
            if (opcode instanceof Generic generic) {
                byGeneric[generic.ordinal()] = rows;
            }
        }
        return rows;
    }

    /**
     * Starts the rows of intrinsics.
     *
     * @param names with {@code llvm.amdgcn.} left out, parted by blanks. One that ends in a dot stands for all that start so
     *     and have no longer entry.
     */
    BankRows ofIntrinsics(String family, String names) {
        BankRows rows = new BankRows(family);
        for (String name : names.replace('\n', ' ').split(" ", 0)) {
            putNew(byIntrinsic, name.startsWith("llvm.") ? name : Intrinsics.PREFIX + name, rows);
        }
        return rows;
    }

    private static <K> void putNew(Map<K, BankRows> map, K key, BankRows rows) {
        if (map.put(key, rows) != null) {
            throw new IllegalStateException(key + " is mapped twice");
        }
    }

    void forEach(BiConsumer<Subject, BankRows> action) {
        byOpcode.forEach((opcode, rows) -> action.accept(new Subject(opcode, ""), rows));
        byIntrinsic.forEach((name, rows) -> action.accept(new Subject(null, name), rows));
    }

    @Nullable
    BankRows rowsOf(Opcode opcode) {
        return opcode instanceof Generic generic ? byGeneric[generic.ordinal()] : byOpcode.get(opcode);
    }

    @Nullable
    BankRows rowsOf(Subject subject) {
        if (subject.opcode() != null) {
            return rowsOf(subject.opcode());
        }
        String name = subject.intrinsic();
        BankRows rows = byIntrinsic.get(name);
        for (int dot = name.lastIndexOf('.'); rows == null && dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
            rows = byIntrinsic.get(name.substring(0, dot + 1));
        }
        return rows;
    }
}
