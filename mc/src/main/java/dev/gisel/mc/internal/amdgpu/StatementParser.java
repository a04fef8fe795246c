package dev.gisel.mc.internal.amdgpu;

import java.util.ArrayList;
import java.util.List;

/** Reads the operands and modifiers of an instruction. */
final class StatementParser {
    private static final int LONGEST_LIST = 4;

    private final Tokens tokens;
    private final RegisterParser registers;

    StatementParser(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.registers = new RegisterParser(tokens, dialect);
    }

    Statement after(Token mnemonic) {
        List<Statement.Written> operands = new ArrayList<>();
        List<Statement.Setting> settings = new ArrayList<>();
        while (!tokens.peek().isEnd()) {
            if (isAtModifier()) {
                settings.add(setting());
            } else if (settings.isEmpty()) {
                operands.add(operand());
            } else {
                OtherClasses.refuseModifier(tokens.peek().text(), tokens.peek().column());
                throw tokens.peek().unexpected("a modifier");
            }
            // As in LLVM, a comma may be left out, but not where that could make an expression.
            if (tokens.take(",")
                    ? tokens.peek().isEnd()
                    : !tokens.peek().isEnd() && !tokens.peek().isWord()) {
                throw tokens.peek().isEnd()
                        ? tokens.peek().unexpected("an operand")
                        : new Fault(
                                tokens.peek().column(),
                                "expected a comma",
                                "symbols and expressions are not supported");
            }
        }
        return new Statement(mnemonic, operands, settings, tokens.peek().column());
    }

    private boolean isAtModifier() {
        Token word = tokens.peek();
        return word.isWord() && (tokens.peek(1).is(":") || Modifier.syntaxOf(withoutNo(word)) == Modifier.Syntax.FLAG);
    }

    private static String withoutNo(Token word) {
        return word.text().startsWith("no") ? word.text().substring(2) : word.text();
    }

    private Statement.Setting setting() {
        Token word = tokens.next();
        if (Modifier.syntaxOf(withoutNo(word)) == Modifier.Syntax.FLAG) {
            return new Statement.Setting(withoutNo(word), word.is(withoutNo(word)) ? 1 : 0, word);
        }
        tokens.expect(":");
        if (word.is("mul") || word.is("div")) {
            long factor = tokens.next().integer();
            int scale = factor == 1 ? 0 : Modifier.SCALES.indexOf(word.text() + ":" + factor);
            if (scale < 0) {
                throw new Fault(word.column(), "the output modifiers are mul:2, mul:4 and div:2");
            }
            return new Statement.Setting("omod", scale, word);
        }
        Modifier.Syntax syntax = Modifier.syntaxOf(word.text());
        if (syntax == Modifier.Syntax.LIST || syntax == Modifier.Syntax.NUMBER) {
            return new Statement.Setting(word.text(), syntax == Modifier.Syntax.LIST ? list() : upTo(255), word);
        }
        OtherClasses.refuseModifier(word.text(), word.column());
        throw new Fault(word.column(), "unknown modifier '" + word.text() + "'");
    }

    private int list() {
        tokens.expect("[");
        int value = upTo(1);
        for (int count = 1; count < LONGEST_LIST && tokens.take(","); count++) {
            value |= upTo(1) << count;
        }
        tokens.expect("]");
        return value;
    }

    private int upTo(int most) {
        Token number = tokens.next();
        if (Long.compareUnsigned(number.integer(), most) > 0) {
            throw number.unexpected("a number from 0 to " + most);
        }
        return (int) number.integer();
    }

    private Statement.Written operand() {
        int column = tokens.peek().column();
        boolean hasMinus = !tokens.peek(1).isNumber() && tokens.take("-");
        boolean hasNeg = !hasMinus && tokens.takeCall("neg");
        boolean hasAbs = tokens.takeCall("abs");
        boolean hasBars = !hasAbs && tokens.take("|");
        boolean isForced = tokens.takeCall("lit");
        boolean isNegative = tokens.peek(1).isNumber() && tokens.take("-");
        boolean isFloat = tokens.peek().isFloat();
        if (hasMinus && (isForced || isNegative) && !hasAbs && !hasBars) {
            throw new Fault(column, "a minus cannot stand here", "write neg(...)");
        }
        if (isForced && (hasBars || (isNegative && !isFloat))) {
            throw new Fault(
                    column,
                    "this use of lit is not supported",
                    "write its bits without a minus, and abs(...) for |...|");
        }
        SlotValue argument =
                isForced || tokens.peek().isNumber() ? new SlotValue.Constant(number(isNegative), isForced) : name();
        close(isForced, ")");
        close(hasBars, "|");
        close(hasAbs, ")");
        close(hasNeg, ")");
        return new Statement.Written(argument, isFloat, hasMinus || hasNeg, hasAbs || hasBars, column);
    }

    private void close(boolean isOpen, String sign) {
        if (isOpen) {
            tokens.expect(sign);
        }
    }

    private long number(boolean isNegative) {
        Token number = tokens.next();
        if (number.isFloat()) {
            double value = Double.parseDouble(number.text());
            return Double.doubleToRawLongBits(isNegative ? -value : value);
        }
        return isNegative ? -number.integer() : number.integer();
    }

    private SlotValue name() {
        SlotValue.Named named = SlotValue.Named.find(tokens.peek().text());
        if (named == null) {
            return registers.register();
        }
        tokens.next();
        return named;
    }
}
