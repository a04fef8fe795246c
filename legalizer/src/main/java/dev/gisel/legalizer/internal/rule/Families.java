package dev.gisel.legalizer.internal.rule;

import java.util.function.BiConsumer;

/** A numbered list of the files that fill a table. */
public interface Families<T> {
    /** Lets one family add its rows, or returns false if the number is past the last. */
    boolean define(int number, T table);

    static <F, T> Families<T> of(F[] families, BiConsumer<F, T> definer) {
        return (number, table) -> {
            if (number < families.length) {
                definer.accept(families[number], table);
            }
            return number < families.length;
        };
    }
}
