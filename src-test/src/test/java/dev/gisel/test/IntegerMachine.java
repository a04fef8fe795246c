package dev.gisel.test;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Evaluates straight-line integer MIR that has its banks, for one lane. Shifts and bit-field extracts read only as many
 * bits of their amounts as the hardware does.
 */
final class IntegerMachine {
    private static final Pattern RESULT = Pattern.compile("(%\\w+):\\w+\\(s(\\d+)\\)");
    private static final Pattern SOURCE = Pattern.compile("[%$]\\w+|(?<= )-?\\d+|intpred\\(\\w+\\)");

    private record Step(List<String> results, int width, String opcode, List<String> sources) {}

    private final List<Step> steps = new ArrayList<>();

    IntegerMachine(String mir) {
        for (String line : mir.substring(mir.indexOf("body:")).lines().toList()) {
            String[] sides = line.split(" = ", 2);
            List<String> results = new ArrayList<>();
            int width = 0;
            for (Matcher result = RESULT.matcher(sides[0]); result.find(); ) {
                results.add(result.group(1));
                width = Integer.parseInt(result.group(2));
            }
            if (!results.isEmpty()) {
                List<String> sources = SOURCE.matcher(sides[1])
                        .results()
                        .map(found -> found.group())
                        .toList();
                steps.add(new Step(results, width, sides[1].split(" ", 2)[0], sources));
            }
        }
    }

    /** Returns the value of {@code %r}, given those of the physical registers. */
    long run(Map<String, Long> inputs) {
        Map<String, Long> values = new HashMap<>(inputs);
        for (Step step : steps) {
            long[] sources = step.sources.stream()
                    .mapToLong(source ->
                            source.matches("-?\\d+") ? Long.parseLong(source) : values.getOrDefault(source, 0L))
                    .toArray();
            long value = evaluate(step, sources);
            for (String result : step.results) {
                values.put(result, unsigned(value, step.width));
                value >>>= step.width;
            }
        }
        return values.get("%r");
    }

    private static long evaluate(Step step, long[] in) {
        int width = step.width;
        return switch (step.opcode) {
            case "COPY", "G_CONSTANT", "G_FREEZE", "G_UNMERGE_VALUES" -> in[0];
            case "G_MERGE_VALUES" -> in[0] | in[1] << 32;
            case "G_ADD" -> in[0] + in[1];
            case "G_SUB" -> in[0] - in[1];
            case "G_MUL" -> in[0] * in[1];
            case "G_UMULH" -> (in[0] * in[1]) >>> 32;
            case "G_AND" -> in[0] & in[1];
            case "G_OR" -> in[0] | in[1];
            case "G_SHL" -> in[0] << in[1] % width;
            case "G_LSHR" -> in[0] >>> in[1] % width;
            case "G_ASHR" -> signed(in[0], width) >> in[1] % width;
            case "G_SEXT_INREG" -> signed(in[0], (int) in[1]);
            case "G_SELECT" -> in[0] != 0 ? in[1] : in[2];
            case "G_ICMP" -> compare(step.sources.get(0), in[1], in[2]) ? 1 : 0;
            case "G_UBFX", "G_SBFX" -> field(step.opcode.equals("G_SBFX"), in[0], in[1] & 31, in[2] & 31);
            case "S_BFE_U32", "S_BFE_I32", "S_BFE_U64", "S_BFE_I64" ->
                field(step.opcode.contains("_I"), in[0], in[1] % width, in[1] >> 16 & 127);
            default -> throw new AssertionError("cannot evaluate " + step.opcode);
        };
    }

    private static boolean compare(String predicate, long left, long right) {
        return switch (predicate) {
            case "intpred(eq)" -> left == right;
            case "intpred(ugt)" -> Long.compareUnsigned(left, right) > 0;
            default -> throw new AssertionError("cannot evaluate " + predicate);
        };
    }

    static long field(boolean isSigned, long source, long offset, long width) {
        if (width == 0) {
            return 0;
        }
        return isSigned ? signed(source >>> offset, (int) width) : unsigned(source >>> offset, (int) width);
    }

    static long signed(long value, int bits) {
        return value << (64 - bits) >> (64 - bits);
    }

    static long unsigned(long value, int bits) {
        return value << (64 - bits) >>> (64 - bits);
    }
}
