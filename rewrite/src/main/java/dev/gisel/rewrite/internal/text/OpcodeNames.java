package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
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
        return name.startsWith("G_") || name.equals("COPY") ? findAny(name, target) : null;
    }

    /** Knows the opcodes and spellings of every release. */
    static @Nullable Opcode findAny(String name, Target target) {
        Opcode found = Generic.spelled(name);
        for (int index = 0; found == null && index < Release.ALL.size(); index++) {
            found = target.in(Release.ALL.get(index)).opcode(name);
        }
        return found;
    }

    public static @Nullable Intrinsic intrinsic(String name, Target target) {
        Intrinsic found = null;
        for (int index = 0; found == null && index < Release.ALL.size(); index++) {
            found = target.in(Release.ALL.get(index)).intrinsic(name);
        }
        return found;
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
        for (Comparison each : Comparison.values()) {
            if (each.name().equals(constant) && each.isFloat() == ofFloats) {
                return each;
            }
        }
        return null;
    }
}
