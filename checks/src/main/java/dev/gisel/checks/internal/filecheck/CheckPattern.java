package dev.gisel.checks.internal.filecheck;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a directive looks for: pieces that match one after another.
 *
 * @param uses the variables that it substitutes, from other directives
 */
record CheckPattern(List<Piece> pieces, List<Variable> uses, boolean ignoreCase) {
    sealed interface Piece {
        /** The variable that takes the text which this piece matches. */
        default @Nullable Variable defines() {
            return null;
        }
    }

    /** A piece whose text is known before the search starts. */
    sealed interface Fixed extends Piece {
        /** Throws {@link NoValue} if there is none. */
        byte[] text(CheckVariables bindings);
    }

    static final class Literal implements Fixed {
        private final byte[] bytes;

        Literal(String raw) {
            bytes = Bytes.of(raw);
        }

        @Override
        public byte[] text(CheckVariables bindings) {
            return bytes;
        }
    }

    record Use(Variable variable) implements Fixed {
        @Override
        public byte[] text(CheckVariables bindings) {
            return bindings.text(variable);
        }
    }

    record Computed(
            Expression expression,
            NumberFormat format,
            @Nullable Variable defines) implements Fixed {
        @Override
        public byte[] text(CheckVariables bindings) {
            return Bytes.of(format.spell(expression.value(bindings)));
        }
    }

    record Wild(Regex regex, @Nullable Variable defines) implements Piece {}

    /** The text that an earlier piece of the same pattern matched. */
    record Again(int piece) implements Piece {}
}
