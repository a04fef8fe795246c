package dev.gisel.legalizer.internal.user;

import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Looks up what users' rules name. */
public final class OpcodeNames {
    private OpcodeNames() {}

    /** Returns {@code COPY} or a {@code G_} opcode, the target's included. */
    public static @Nullable Opcode find(String name, Target target) {
        if (!name.startsWith("G_")) {
            return name.equals("COPY") ? COPY : null;
        }
        return Arrays.stream(Generic.values())
                .filter(opcode -> opcode.name().equals(name))
                .<Opcode>map(opcode -> opcode)
                .findFirst()
                .orElseGet(() -> target.opcode(name));
    }

    public static String hint(String wrong, Target target) {
        List<String> names = new ArrayList<>(target.names(Target.Vocabulary.OPCODES));
        Arrays.stream(Generic.values()).forEach(opcode -> names.add(opcode.name()));
        names.removeIf(name -> !name.startsWith("G_"));
        String hint = Spelling.hint("", wrong, names);
        return hint.isEmpty() ? "rules work on the generic opcodes, whose names start with G_" : hint;
    }

    public static @Nullable Comparison comparison(boolean ofFloats, String name) {
        String constant = (ofFloats ? "F_" : "") + name.toUpperCase(Locale.ROOT);
        return Arrays.stream(Comparison.values())
                .filter(each -> each.name().equals(constant) && each.isFloat() == ofFloats)
                .findFirst()
                .orElse(null);
    }
}
