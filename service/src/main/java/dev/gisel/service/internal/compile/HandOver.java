package dev.gisel.service.internal.compile;

import dev.gisel.gmir.internal.module.IrText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes up for what MIR loses between being printed and being read. It holds for any number of hand-overs. */
final class HandOver {
    private static final Pattern IMPLICIT_VCC_LO = Pattern.compile("(implicit(?:-def)? (?:[a-z]+ )*\\$vcc)_lo\\b");
    private static final String FIXED_STACK = "\nfixedStack:\n";
    private static final String DEFINE = "\n  define ";
    private static final String END_OF_BODY = "\n  }";

    private HandOver() {}

    static MirText toGisel(MirText mir) {
        return mir.changing(HandOver::withFixedStackReversed);
    }

    static MirText toLlvm(MirText mir) {
        return new MirText(withDefinitionsInOrder(mir), toGisel(mir).functions()).changing(HandOver::withWholeVcc);
    }

    /** Each reading turns the list round and numbers it anew. Turned round before, the objects keep their numbers. */
    private static String withFixedStackReversed(String function) {
        int list = function.indexOf(FIXED_STACK);
        if (list < 0) {
            return function;
        }
        int start = list + FIXED_STACK.length();
        int end = start;
        while (function.startsWith("  ", end)) {
            end = function.indexOf('\n', end) + 1;
        }
        List<String> objects = Arrays.asList(function.substring(start, end).split("(?m)(?=^  - )", 0));
        Collections.reverse(objects);
        return function.substring(0, start) + String.join("", objects) + function.substring(end);
    }

    /** On wave32 LLVM prints an implicit {@code $vcc_lo}, but reads only {@code $vcc}. */
    private static String withWholeVcc(String function) {
        if (!function.contains("$vcc_lo")) {
            return function;
        }
        StringBuilder readable = new StringBuilder(function.length());
        for (String line : function.split("\n", 0)) {
            readable.append(
                    line.contains("INLINEASM")
                            ? line
                            : IMPLICIT_VCC_LO.matcher(line).replaceAll("$1"));
            readable.append('\n');
        }
        return readable.toString();
    }

    /**
     * From IR, llc compiles callees first, so that their callers know which registers they leave alone. From MIR it goes
     * by the module, so the module gets the order in which the functions were translated.
     */
    private static String withDefinitionsInOrder(MirText mir) {
        String module = mir.module();
        Map<String, Integer> ranks = new HashMap<>();
        for (MirText.Function function : mir.functions()) {
            ranks.put(function.irName(), ranks.size());
        }
        List<String> gaps = new ArrayList<>();
        List<String> definitions = new ArrayList<>();
        int end = 0;
        for (int start = module.indexOf(DEFINE); start >= 0; start = module.indexOf(DEFINE, end)) {
            gaps.add(module.substring(end, start));
            end = module.indexOf(END_OF_BODY, start) + END_OF_BODY.length();
            definitions.add(module.substring(start, end));
        }
        Iterator<String> ordered = definitions.stream()
                .map(text -> Map.entry(ranks.getOrDefault(IrText.nameAt(text, text.indexOf('@') + 1), -1), text))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .iterator();
        StringBuilder result = new StringBuilder(module.length());
        gaps.forEach(gap -> result.append(gap).append(ordered.next()));
        return result.append(module, end, module.length()).toString();
    }
}
