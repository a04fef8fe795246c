package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.LLT;
import dev.gisel.rewrite.internal.match.Query;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Which of an instruction's types an action changes, and into what. */
public final class TypeChange {
    private final int index;
    private final String words;
    private final Function<Query, LLT> newType;
    private final LLT.Kind kind;

    private TypeChange(int index, String words, Function<Query, LLT> newType, LLT.Kind kind) {
        this.kind = kind;
        this.index = index;
        this.words = words;
        this.newType = newType;
    }

    /** The words name the new type, such as "the memory's size". */
    public static TypeChange of(int index, String words, Function<Query, LLT> newType) {
        return new TypeChange(index, words, newType, LLT.Kind.NONE);
    }

    /** Makes a change that depends only on the type that it changes. */
    public static TypeChange onType(int index, String words, UnaryOperator<LLT> newType) {
        return of(index, words, query -> newType.apply(query.type(index)));
    }

    /** Returns the same change to a type of no definite kind. Otherwise the new type keeps the kind of the old. */
    public TypeChange ofAnyKind() {
        return new TypeChange(index, words, newType, LLT.Kind.ANY);
    }

    LLT.Kind kind() {
        return kind;
    }

    public int index() {
        return index;
    }

    public LLT newType(Query query) {
        return newType.apply(query).plain();
    }

    @Override
    public String toString() {
        return "type" + index + " to " + words;
    }
}
