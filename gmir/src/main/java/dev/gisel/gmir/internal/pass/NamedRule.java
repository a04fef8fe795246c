package dev.gisel.gmir.internal.pass;

/** A rule, mapping or pattern, as a trace shows it. */
public interface NamedRule {
    String name();

    /** Returns {@code FILE:LINE}, or empty if that is not known. */
    default String declaredAt() {
        return "";
    }

    static NamedRule of(String name) {
        return () -> name;
    }
}
