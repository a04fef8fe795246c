package dev.gisel.test.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes one instruction of a selected function at random. */
final class Mutations {
    private static final Pattern SOURCE = Pattern.compile("%\\d+(?![\\w:])");
    private static final Pattern RESULT = Pattern.compile("(%\\d+):(\\w+)");
    private static final Pattern IMMEDIATE = Pattern.compile("(?<= )-?\\d+(?=,|$)");
    /** The parts of opcodes in a group stand in for each other. */
    private static final List<List<String>> SIBLINGS = Stream.of(
                    "_ADD_ _SUB_ _MUL_",
                    "_AND_ _OR_ _XOR_",
                    "_MIN_ _MAX_",
                    "_LSHL _LSHR",
                    "_ASHRREV_I _LSHRREV_B",
                    "_LT_ _LE_ _GT_ _GE_ _EQ_",
                    "_NE_ _EQ_",
                    "_NEQ_ _LG_ _NLG_",
                    "_NLT_ _NLE_ _NGT_ _NGE_",
                    "_U_F _O_F",
                    "_I32 _U32",
                    "_FLOOR_ _CEIL_ _TRUNC_ _RNDNE_ _FRACT_",
                    "_RCP_ _RSQ_ _SQRT_ _EXP_ _LOG_",
                    "_SCC0 _SCC1",
                    "_FMA_ _MED3_")
            .map(group -> List.of(group.split(" ", -1)))
            .toList();

    /** A function's text, in which one line was changed. */
    record Fault(String text, String was, String now) {}

    private final Random random;

    Mutations(Random random) {
        this.random = random;
    }

    /** The result may be malformed, and need not change what the function does. */
    Fault plant(String function) {
        List<String> lines = new ArrayList<>(function.lines().toList());
        int body = IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).startsWith("body:"))
                .findFirst()
                .orElseThrow();
        while (true) {
            int at = random.nextInt(body, lines.size());
            String line = lines.get(at);
            String[] parts = line.split("(?= ::)", 2);
            String changed = line.matches(" {4}[^ sl].*") ? changed(parts[0], lines.subList(body, at)) : parts[0];
            if (!changed.equals(parts[0])) {
                lines.set(at, changed.isEmpty() || parts.length == 1 ? changed : changed + parts[1]);
                return new Fault(String.join("\n", lines) + "\n", line.strip(), changed.strip());
            }
        }
    }

    private String changed(String instr, List<String> before) {
        return switch (random.nextInt(5)) {
            case 0 -> withSiblingOpcode(instr);
            case 1 -> withFlippedBit(instr);
            case 2 -> withSwappedSources(instr);
            case 3 -> withOtherSource(instr, before);
            default -> instr.contains(" = ") ? instr : "";
        };
    }

    private <T> T any(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static String replaced(String text, MatchResult place, String replacement) {
        return text.substring(0, place.start()) + replacement + text.substring(place.end());
    }

    private String withSiblingOpcode(String instr) {
        List<String> variants = SIBLINGS.stream()
                .flatMap(group -> group.stream()
                        .filter(instr::contains)
                        .flatMap(part -> group.stream().map(sibling -> instr.replaceFirst(part, sibling))))
                .toList();
        return variants.isEmpty() ? instr : any(variants);
    }

    private String withFlippedBit(String instr) {
        List<MatchResult> immediates = IMMEDIATE.matcher(instr).results().toList();
        if (immediates.isEmpty()) {
            return instr;
        }
        MatchResult immediate = any(immediates);
        long value = Long.parseLong(immediate.group());
        int bits = Math.max(2, Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value)));
        return replaced(instr, immediate, Long.toString(value ^ 1L << random.nextInt(bits)));
    }

    private String withSwappedSources(String instr) {
        List<MatchResult> sources = SOURCE.matcher(instr).results().toList();
        if (sources.size() < 2) {
            return instr;
        }
        int second = random.nextInt(1, sources.size());
        MatchResult first = sources.get(random.nextInt(second));
        return replaced(
                replaced(instr, sources.get(second), first.group()),
                first,
                sources.get(second).group());
    }

    /** Takes an earlier result of the same block and class. */
    private String withOtherSource(String instr, List<String> before) {
        List<MatchResult> sources = SOURCE.matcher(instr).results().toList();
        if (sources.isEmpty()) {
            return instr;
        }
        MatchResult source = any(sources);
        String earlier = String.join("\n", before);
        Matcher own = Pattern.compile(source.group() + ":(\\w+)").matcher(earlier);
        String regClass = own.find() ? own.group(1) : "";
        List<String> others = RESULT.matcher(earlier.substring(earlier.lastIndexOf("\n  bb.")))
                .results()
                .filter(result -> result.group(2).equals(regClass))
                .map(result -> result.group(1))
                .toList();
        return others.isEmpty() ? instr : replaced(instr, source, any(others));
    }
}
