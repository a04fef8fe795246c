package dev.gisel.rewrite.internal.text;

import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.RuleFileError;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks which lines of a rule define and read which registers. */
final class DataFlow {
    private DataFlow() {}

    static void check(List<MirLine> pattern, List<MirLine> replacement) {
        MirLine root = pattern.get(pattern.size() - 1);
        Set<String> known = checkPattern(pattern);
        Set<String> owed = new HashSet<>();
        for (MirLine.Register result : root.results()) {
            owed.add(result.name());
        }
        known.removeAll(owed);
        for (MirLine line : replacement) {
            for (MirLine.Register read : line.registers()
                    .subList(line.results().size(), line.registers().size())) {
                if (!known.contains(read.name())) {
                    throw read.place()
                            .error(
                                    "undefined register %" + read.name(),
                                    owed.contains(read.name())
                                            ? "it is a result of the instruction that is replaced"
                                            : Spelling.hint("%", read.name(), new TreeSet<>(known)));
                }
            }
            for (MirLine.Register result : line.results()) {
                if (!known.add(result.name())) {
                    throw definedTwice(result);
                }
                if (!owed.remove(result.name()) && result.type() == null) {
                    throw result.place()
                            .error(
                                    "%" + result.name() + " has no type",
                                    "write, for example, %" + result.name() + ":_(s32)");
                }
            }
        }
        for (MirLine.Register result : root.results()) {
            if (owed.contains(result.name())) {
                throw result.place()
                        .error(
                                "the result %" + result.name() + " is left undefined",
                                "a line after 'into' must define it");
            }
        }
    }

    /** Returns the names of the pattern's registers. */
    static Set<String> checkPattern(List<MirLine> pattern) {
        Set<String> names = new HashSet<>();
        Set<String> read = new HashSet<>();
        for (MirLine line : pattern) {
            for (MirLine.Source source : line.sources()) {
                if (source instanceof MirLine.Register register) {
                    read.add(register.name());
                }
            }
            names.addAll(read);
            for (MirLine.Register result : line.results()) {
                if (!names.add(result.name())) {
                    throw definedTwice(result);
                }
            }
        }
        for (MirLine line : pattern.subList(0, pattern.size() - 1)) {
            boolean isRead = false;
            for (MirLine.Register result : line.results()) {
                isRead |= read.contains(result.name());
            }
            if (!isRead) {
                throw line.place()
                        .error(
                                "no later line reads this line's result",
                                "the last line of 'match' is the one that is replaced");
            }
        }
        return names;
    }

    private static RuleFileError definedTwice(MirLine.Register register) {
        return register.place()
                .error(
                        "%" + register.name() + " is defined twice, or after it is read",
                        "give each value a name of its own");
    }

    /** Gives each register of a pattern a type: as written, as its opcode implies, or else a new variable. */
    static Map<String, Expr> typesOf(List<MirLine> pattern, ExprParser expressions) {
        Map<String, Expr> types = new LinkedHashMap<>();
        for (MirLine line : pattern) {
            for (MirLine.Register register : line.registers()) {
                Expr written = register.type();
                if (written != null) {
                    types.putIfAbsent(register.name(), written);
                }
            }
        }
        for (MirLine line : pattern) {
            for (int index = 0; index < line.results().size() + line.sources().size(); index++) {
                MirLine.Register register = line.registerAt(index);
                if (register != null && !types.containsKey(register.name())) {
                    Expr implied = impliedType(line, index, types);
                    types.put(
                            register.name(),
                            implied != null ? implied : expressions.declare(Expr.Kind.TYPE, "%" + register.name()));
                }
            }
        }
        return types;
    }

    private static @Nullable Expr impliedType(MirLine line, int index, Map<String, Expr> types) {
        List<OpcodeInfo.OperandInfo> declared = line.opcode().info().operands();
        int typeIndex = index < declared.size() && line.opcode() != G_UNMERGE_VALUES
                ? declared.get(index).typeIndex()
                : -1;
        for (int other = 0; other < declared.size() && typeIndex >= 0; other++) {
            MirLine.Register twin = line.registerAt(other);
            if (twin != null && declared.get(other).typeIndex() == typeIndex && types.containsKey(twin.name())) {
                return types.get(twin.name());
            }
        }
        return null;
    }
}
