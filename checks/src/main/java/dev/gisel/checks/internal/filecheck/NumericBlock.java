package dev.gisel.checks.internal.filecheck;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the inside of {@code [[#%FORMAT,NAME: == EXPRESSION]]}, of which every part is optional. */
final class NumericBlock {
    private static final int MAX_OPERANDS = 1000;
    private static final int MAX_PRECISION = 255;
    private static final Map<String, BinaryOperator<BigInteger>> FUNCTIONS = Map.of(
            "add", BigInteger::add,
            "sub", BigInteger::subtract,
            "mul", BigInteger::multiply,
            "div", BigInteger::divide,
            "min", BigInteger::min,
            "max", BigInteger::max);

    final NumberFormat format;
    final @Nullable Variable defined;
    final @Nullable Expression expression;
    final List<Variable> used = new ArrayList<>();

    private final Variables variables;
    private final int line;
    private int operands;
    private int precision;
    private boolean prefixed;

    /** Reads a block that stands on {@code line}, or in a flag if that is 0. */
    NumericBlock(String text, Variables variables, int line) {
        this.variables = variables;
        this.line = line;
        int comma = text.indexOf(',');
        int parenthesis = text.indexOf('(');
        boolean hasFormat = comma >= 0 && (parenthesis < 0 || comma < parenthesis);
        int conversion = hasFormat ? conversion(new CheckCursor(text.substring(0, comma))) : CheckCursor.END;
        String rest = hasFormat ? text.substring(comma + 1) : text;
        int colon = rest.indexOf(':');
        expression = constrained(new CheckCursor(rest.substring(colon + 1)));
        format = conversion == CheckCursor.END
                ? inferredFormat()
                : new NumberFormat((char) conversion, precision, prefixed);
        defined = colon < 0 ? null : definition(new CheckCursor(rest.substring(0, colon)));
    }

    private int conversion(CheckCursor in) {
        if (!in.skipBlanks().take("%")) {
            throw new Malformed("a format, which starts with '%', must come before the comma");
        }
        prefixed = in.take("#");
        if (in.take(".")) {
            String digits = in.digits(10);
            if (digits.isEmpty() || new BigInteger(digits).compareTo(BigInteger.valueOf(MAX_PRECISION)) > 0) {
                throw new Malformed("a precision of at most " + MAX_PRECISION + " must follow the dot");
            }
            precision = Integer.parseInt(digits);
        }
        String letter = in.rest().stripTrailing();
        if (letter.length() > 1 || !"udxX".contains(letter)) {
            throw new Malformed("the format must be %u, %d, %x or %X");
        }
        if (prefixed && !letter.equalsIgnoreCase("x")) {
            throw new Malformed("'#' goes with hexadecimal formats only");
        }
        return letter.isEmpty() ? CheckCursor.END : letter.charAt(0);
    }

    private NumberFormat inferredFormat() {
        NumberFormat common = null;
        for (Variable variable : used) {
            if (common != null && variable.format != null && !common.isSame(variable.format)) {
                throw new Malformed("the formats " + common + " and " + variable.format
                        + " of the variables differ; give one, as in [[#%x,...]]");
            }
            common = variable.format;
        }
        return common != null ? common : new NumberFormat('u', precision, false);
    }

    private Variable definition(CheckCursor in) {
        String name = in.skipBlanks().name();
        if (name.isEmpty() || !in.skipBlanks().done()) {
            throw new Malformed("'" + in.text.strip() + "' is not a variable's name");
        }
        return variables.defineNumber(name, format, line);
    }

    private @Nullable Expression constrained(CheckCursor in) {
        if (!in.skipBlanks().take("==") && in.done()) {
            return null;
        }
        Expression whole = sum(in);
        if (!in.done()) {
            throw new Malformed("expected '+' or '-' before '" + in.rest() + "'");
        }
        return whole;
    }

    private Expression sum(CheckCursor in) {
        Expression sum = operand(in);
        while (in.skipBlanks().peek() == '+' || in.peek() == '-') {
            sum = new Expression.Operation(function(in.next() == '+' ? "add" : "sub"), sum, operand(in));
        }
        return sum;
    }

    private Expression operand(CheckCursor in) {
        if (++operands > MAX_OPERANDS) {
            throw new Malformed("the expression has more than " + MAX_OPERANDS + " operands");
        }
        if (in.skipBlanks().take("(")) {
            return closed(in, ")", "the parenthesis");
        }
        String name = in.name();
        if (name.isEmpty()) {
            return literal(in);
        }
        if (in.skipBlanks().take("(")) {
            return new Expression.Operation(
                    function(name),
                    closed(in, ",", "the first argument of " + name),
                    closed(in, ")", "the second argument of " + name));
        }
        if (name.startsWith("@") && !name.equals("@LINE")) {
            throw new Malformed("there is no " + name + ", only @LINE");
        }
        Variable variable = variables.number(name, NumberFormat.UNSIGNED);
        used.add(variable);
        return name.equals("@LINE") && line > 0
                ? new Expression.Constant(BigInteger.valueOf(line))
                : new Expression.Reference(variable);
    }

    private Expression closed(CheckCursor in, String closing, String what) {
        Expression inside = sum(in);
        if (!in.take(closing)) {
            throw new Malformed("expected '" + closing + "' to end " + what);
        }
        return inside;
    }

    private static BinaryOperator<BigInteger> function(String name) {
        BinaryOperator<BigInteger> function = FUNCTIONS.get(name);
        if (function == null) {
            throw new Malformed("there is no function " + name + ", only add, sub, mul, div, min and max");
        }
        return function;
    }

    private static Expression literal(CheckCursor in) {
        String sign = in.take("-") ? "-" : "";
        int radix = radix(in);
        String digits = in.digits(radix);
        if (digits.isEmpty()) {
            throw new Malformed("expected a number, a variable or a function"
                    + (in.done() ? " at the end of the expression" : " at '" + in.rest() + "'"));
        }
        return new Expression.Constant(new BigInteger(sign + digits, radix));
    }

    private static int radix(CheckCursor in) {
        if (in.take("0x") || in.take("0X")) {
            return 16;
        }
        if (in.take("0b") || in.take("0B")) {
            return 2;
        }
        return in.take("0o") || in.peek() == '0' ? 8 : 10;
    }
}
