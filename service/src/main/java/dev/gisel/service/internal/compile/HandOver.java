package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.text.FloatParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes up for what MIR loses between being printed and being read. It holds for any number of hand-overs. */
final class HandOver {
    private static final Pattern IMPLICIT_VCC_LO = Pattern.compile("(implicit(?:-def)? (?:[a-z]+ )*\\$vcc)_lo\\b");
    private static final Pattern FRAME_ALIGNMENT = Pattern.compile("(\n  maxAlignment: +)(\\d+)");
    private static final Pattern OBJECT_ALIGNMENT = Pattern.compile(" alignment: (\\d+)");
    private static final Pattern RELAXATION = Pattern.compile(", mmra !\\d+| mmra !\\d+,?");
    private static final Pattern SPECIAL_FLOAT =
            Pattern.compile("\"[^\"\n]*\"|\\b(half|bfloat|float|double) ([-+](?:inf|qnan|s?nan\\(0x\\p{XDigit}+\\)))");
    private static final String FIXED_STACK = "\nfixedStack:\n";
    private static final String DEFINE = "\n  define ";
    private static final String END_OF_BODY = "\n  }";

    private HandOver() {}

    /** Has the passes find again what llc knew at translation: the denormal mode, and the types of unused live-ins. */
    static Settings settingsForGisel(Settings settings) {
        Settings restoring = settings.copy();
        restoring.switches.put(PassOptions.MODE_FROM_IR, "true");
        restoring.asLlvm = new HashSet<>(settings.asLlvm);
        restoring.asLlvm.remove(Correction.LIVE_IN_TYPE);
        restoring.corrected = correction -> {
            if (correction != Correction.LIVE_IN_TYPE) {
                settings.corrected.accept(correction);
            }
        };
        return restoring;
    }

    static MirText toGisel(MirText mir) {
        return mir.changing(HandOver::withFixedStackReversed);
    }

    static MirText toLlvm(MirText mir) {
        return new MirText(withDefinitionsInOrder(mir), toGisel(mir).functions()).changing(HandOver::readable);
    }

    /** Respells what LLVM prints but cannot read. */
    static String readable(String mir) {
        return withSpecialsAsBits(withoutRelaxations(withWholeVcc(mir)));
    }

    /** For the run of llc that writes assembly or an object file. These changes would show in MIR. */
    static MirText toEmission(MirText mir) {
        return toLlvm(mir).changing(function -> UserSgprs.restored(withFixedStackWithinAlignment(function)));
    }

    private static long frameAlignment(String function) {
        Matcher alignment = FRAME_ALIGNMENT.matcher(function);
        return alignment.find() ? Long.parseLong(alignment.group(2)) : 1;
    }

    /** Otherwise the frame would grow to a multiple of their alignment. */
    private static String withFixedStackWithinAlignment(String function) {
        long most = frameAlignment(function);
        return withFixedStack(
                function,
                list -> OBJECT_ALIGNMENT
                        .matcher(list)
                        .replaceAll(stated -> " alignment: " + Math.min(most, Long.parseLong(stated.group(1)))));
    }

    /** Each reading turns the list round and numbers it anew. Turned round before, the objects keep their numbers. */
    private static String withFixedStackReversed(String function) {
        return withFixedStack(function, list -> {
            List<String> objects = Arrays.asList(list.split("(?m)(?=^  - )", 0));
            Collections.reverse(objects);
            return String.join("", objects);
        });
    }

    private static String withFixedStack(String function, UnaryOperator<String> change) {
        int list = function.indexOf(FIXED_STACK);
        if (list < 0) {
            return function;
        }
        int start = list + FIXED_STACK.length();
        int end = start;
        while (function.startsWith("  ", end)) {
            end = function.indexOf('\n', end) + 1;
        }
        return function.substring(0, start) + change.apply(function.substring(start, end)) + function.substring(end);
    }

    /** LLVM prints memory model relaxation annotations, but cannot read them. Without them, a fence only orders more. */
    private static String withoutRelaxations(String function) {
        return function.contains(" mmra !") ? RELAXATION.matcher(function).replaceAll("") : function;
    }

    /** LLVM 23 prints infinities and NaNs in words that its reader of MIR does not know. */
    private static String withSpecialsAsBits(String function) {
        if (!function.contains("G_FCONSTANT")) {
            return function;
        }
        return SPECIAL_FLOAT
                .matcher(function)
                .replaceAll(match -> match.group(1) == null
                        ? Matcher.quoteReplacement(match.group())
                        : FloatParser.spelledOut(
                                        FloatFormat.valueOf(match.group(1).toUpperCase(Locale.ROOT)), match.group(2))
                                .asBits());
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
