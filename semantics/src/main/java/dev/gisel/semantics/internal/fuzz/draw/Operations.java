package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.text.OpcodeNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows of the form {@code [WEIGHT] RESULTS = OPERANDS [if RELATION]: NAMES}.
 *
 * <p>A register is a {@link Sorts.Sort}, with primes for further types of that sort, or a type such as {@code i32} or
 * {@code v2f16}. A star repeats it, and {@code /ROLE} shapes its value. {@code #KIND} is one of {@link Immediates}. A name
 * with {@code ?} may give poison or undefined bits, one with {@code ~} has no verdict, and one with {@code !} becomes so
 * many instructions that its types stay small.
 */
final class Operations {
    /** With these a difference is undecided, so they are drawn only where a rule asks for them. */
    static final List<String> LOOSE_FLAGS = List.of("reassoc", "afn", "arcp");

    private static final Pattern ROW = Pattern.compile("(\\d* )?(.*?) ?= ?(.*?)(?: if (\\S+))?: (.*)");
    private static final Pattern SLOT = Pattern.compile("((?:v(\\d+))?([a-z]+)(\\d*)'*)(\\*?)/?(.*)");
    private static final Map<String, String> FLAGS = Map.of(
            "G_(ADD|SUB|MUL|SHL|TRUNC)", "nuw nsw",
            "G_(LSHR|ASHR|UDIV|SDIV)", "exact",
            "G_OR", "disjoint",
            "G_(ZEXT|UITOFP)", "nneg",
            "G_ICMP", "samesign",
            "G_PTR_ADD", "nuw nusw inbounds");

    private Operations() {}

    /** Returns the operations that the target has, each as often as its weight says. */
    static List<Operation> read(String rows, Target target) {
        List<Operation> operations = new ArrayList<>();
        for (String line : rows.lines()
                .filter(row -> !row.isBlank() && !row.startsWith("#"))
                .toList()) {
            Matcher parts = ROW.matcher(line);
            if (!parts.matches()) {
                throw new IllegalArgumentException("no row: " + line);
            }
            Operation.Row row = row(words(parts.group(2)), words(parts.group(3)), parts.group(4), target);
            int weight =
                    parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1).strip());
            for (String word : words(parts.group(5))) {
                Operation operation = operation(word, row, target);
                if (operation != null) {
                    operations.addAll(Collections.nCopies(weight, operation));
                }
            }
        }
        return operations;
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    private static Operation.Row row(
            List<String> results, List<String> sources, @Nullable String relation, Target target) {
        return new Operation.Row(
                Stream.concat(results.stream(), sources.stream())
                        .filter(word -> !word.startsWith("#"))
                        .map(word -> slot(word, target))
                        .toList(),
                results.size(),
                sources.stream()
                        .map(word -> word.startsWith("#") ? word.substring(1) : "")
                        .toList(),
                relation == null
                        ? Relation.LANEWISE
                        : Relation.valueOf(relation.toUpperCase(Locale.ROOT).replace('-', '_')));
    }

    private static Operation.Slot slot(String word, Target target) {
        Matcher parts = SLOT.matcher(word);
        if (!parts.matches()) {
            throw new IllegalArgumentException("no register: " + word);
        }
        LLT fixed = null;
        if (!parts.group(4).isEmpty()) {
            int number = Integer.parseInt(parts.group(4));
            LLT element =
                    switch (parts.group(3)) {
                        case "f" -> Sorts.floating(number);
                        case "p" -> LLT.pointer(number, target.pointerSize(number));
                        default -> Sorts.integer(number);
                    };
            fixed = element.withCount(parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)));
        }
        Sorts.Sort sort = fixed != null
                ? Sorts.Sort.ANY
                : Sorts.Sort.valueOf(parts.group(3).toUpperCase(Locale.ROOT));
        return new Operation.Slot(
                parts.group(1), sort, fixed, parts.group(6), !parts.group(5).isEmpty());
    }

    private static @Nullable Operation operation(String word, Operation.Row row, Target target) {
        String name = word.replaceAll("[?~!]", "");
        Intrinsic intrinsic = target.intrinsic(name);
        Opcode opcode = intrinsic != null ? intrinsic.opcode() : OpcodeNames.find(name, target);
        if (opcode == null || !opcode.isIn(target.release())) {
            return null;
        }
        String text = target.release().spelling(opcode.name()) + (intrinsic == null ? "" : " " + intrinsic);
        boolean isTotal = !word.contains("?") && !word.contains("~") && !computesWithFloats(row);
        return new Operation(name, opcode, text, row, isTotal, word.contains("~"), word.contains("!"));
    }

    private static boolean computesWithFloats(Operation.Row row) {
        return row.slots().stream()
                .anyMatch(slot ->
                        slot.sort() == Sorts.Sort.FLOAT || (slot.fixed() != null && Sorts.isFloat(slot.fixed())));
    }

    static List<String> flagsOf(String name, Opcode opcode, Operation.Row row) {
        for (Map.Entry<String, String> entry : FLAGS.entrySet()) {
            if (name.matches(entry.getKey())) {
                return words(entry.getValue());
            }
        }
        boolean takesFastMath = opcode == Generic.G_SELECT
                || (computesWithFloats(row) && !name.matches("G_(FPTO.*|SITOFP|IS_FPCLASS|.*(LROUND|LRINT))"));
        if (name.matches("G_(FNEG|FABS|FCOPYSIGN|FFREXP|(STRICT_)?FLDEXP)")) {
            // The interpreter takes no promise from the other flags of these.
            return List.of("contract");
        }
        if (opcode == Generic.G_FMAD) {
            return List.of("nnan", "ninf", "nsz");
        }
        return takesFastMath ? List.of("nnan", "ninf", "nsz", "contract") : List.of();
    }
}
