package dev.gisel.mc.internal.amdgpu;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a register: {@code v0}, {@code v0.h}, {@code s[0:1]}, {@code [s0,s1]}, {@code vcc} and the like. */
final class RegisterParser {
    private static final Pattern NUMBERED = Pattern.compile("(v|s|ttmp)([0-9]{1,9})(\\.[lh])?");
    private static final List<String> FILES = List.of("v", "s", "ttmp");

    private final Tokens tokens;
    private final Dialect dialect;

    RegisterParser(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    SlotValue register() {
        int column = tokens.peek().column();
        if (!tokens.take("[")) {
            return single();
        }
        SlotValue first = single();
        int count = 1;
        for (; tokens.take(","); count++) {
            int next = tokens.peek().column();
            SlotValue following = single();
            if (codeInList(first) < 0 || codeInList(following) != codeInList(first) + count) {
                throw new Fault(next, "the registers of a list must be 32-bit and follow each other");
            }
        }
        tokens.expect("]");
        if (first instanceof SlotValue.Vector vector && vector.bits() == Integer.SIZE) {
            return range("v", vector.number(), vector.number() + count - 1, column);
        }
        SlotValue joined = codeInList(first) < 0 || count > 2
                ? null
                : count == 1 ? first : dialect.scalar(codeInList(first), Long.SIZE);
        if (joined == null) {
            throw new Fault(column, "this list is no operand of the vector ALU");
        }
        return joined;
    }

    private static int codeInList(SlotValue register) {
        if (register instanceof SlotValue.Vector vector) {
            return vector.bits() == Integer.SIZE ? SlotValue.Vector.COUNT + vector.number() : -1;
        }
        SlotValue.Scalar scalar = (SlotValue.Scalar) register;
        return scalar.bits() == Integer.SIZE && !scalar.name().startsWith("src_") && scalar.kind() != OperandKind.NULL
                ? scalar.code()
                : -1;
    }

    private SlotValue single() {
        Token name = tokens.next();
        if (FILES.contains(name.text()) && tokens.take("[")) {
            long first = tokens.next().integer();
            long last = tokens.take(":") ? tokens.next().integer() : first;
            tokens.expect("]");
            return range(name.text(), first, last, name.column());
        }
        Matcher numbered = NUMBERED.matcher(name.text());
        if (numbered.matches()) {
            int number = Integer.parseInt(numbered.group(2));
            SlotValue whole = range(numbered.group(1), number, number, name.column());
            if (numbered.group(3) == null) {
                return whole;
            } else if (whole instanceof SlotValue.Vector) {
                return new SlotValue.Vector(number, Short.SIZE, name.text().endsWith("h"));
            }
            throw new Fault(name.column(), "only vector registers have halves");
        }
        SlotValue named = dialect.scalar(name.text());
        named = named == null ? dialect.scalar("src_" + name.text()) : named;
        if (named != null) {
            return named;
        } else if (!name.isWord()) {
            throw name.unexpected("an operand");
        }
        OtherClasses.refuseModifier(name.text(), name.column());
        throw new Fault(
                name.column(),
                "'" + name.text() + "' is no register that the vector ALU of "
                        + dialect.gpu().processor() + " can use",
                "symbols and expressions are not supported");
    }

    private SlotValue range(String file, long first, long last, int column) {
        if (file.equals("v") && first >= 0 && first <= last && last < SlotValue.Vector.COUNT) {
            return new SlotValue.Vector((int) first, (int) (last - first + 1) * Integer.SIZE, false);
        }
        String name = first == last ? file + first : file + "[" + first + ":" + last + "]";
        SlotValue scalar = dialect.scalar(name);
        if (scalar == null) {
            throw new Fault(
                    column,
                    "the vector ALU of " + dialect.gpu().processor() + " has no operand " + name,
                    !file.equals("v") && first % 2 == 1 && last == first + 1
                            ? "a pair of scalar registers starts at an even one"
                            : "");
        }
        return scalar;
    }
}
