package dev.gisel.checks.internal.filecheck;

import org.jspecify.annotations.Nullable;

/** A string variable, or with a format a numeric one. A check file has one instance for each name. */
final class Variable {
    final String name;
    final @Nullable NumberFormat format;

    /** Whether a directive read so far, or a flag, defines it. */
    boolean hasDefinition;

    /** For a number: the line of its definition, if nothing named it before that. */
    int introducedOn;

    Variable(String name, @Nullable NumberFormat format) {
        this.name = name;
        this.format = format;
    }

    boolean isGlobal() {
        return name.startsWith("$");
    }
}
