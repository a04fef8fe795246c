package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.rule.Query;
import dev.gisel.legalizer.internal.rule.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A rule that matches lines of MIR, the last of which is the instruction in hand, and emits others in its place. */
public final class PatternRule {
    private static final int MAX_TRIALS = 20_000;
    private static final List<BigInteger> TRIAL_NUMBERS = LongStream.of(
                    1, 2, 0, -1, 3, 4, 7, 8, 15, 16, 24, 31, 32, 63, 255, 256, 65_535, -2, -8)
            .mapToObj(BigInteger::valueOf)
            .toList();

    final List<MirLine> pattern;
    final MirLine root;
    final Expr condition;
    final List<MirLine> replacement;
    final Map<String, Expr.Kind> variables;
    final Map<String, Expr> types;

    /** @param types the type of each register of the pattern */
    PatternRule(
            List<MirLine> pattern,
            Expr condition,
            List<MirLine> replacement,
            Map<String, Expr.Kind> variables,
            Map<String, Expr> types) {
        this.pattern = pattern;
        this.root = pattern.get(pattern.size() - 1);
        this.condition = condition;
        this.replacement = replacement;
        this.variables = variables;
        this.types = types;
    }

    /** Returns what the match binds, or null if it or the condition fails. Nothing is changed. */
    @Nullable
    Bindings match(Query query, Subtarget subtarget) {
        Bindings in = new Bindings(query, subtarget);
        List<Predicate<Bindings>> tests = new ArrayList<>();
        for (int index = pattern.size() - 1; index >= 0; index--) {
            MirLine line = pattern.get(index);
            Instr instr = index == pattern.size() - 1 ? query.instr() : definitionOf(line, in);
            if (instr == null || !matches(line, instr, in, tests)) {
                return null;
            }
        }
        try {
            return tests.stream().allMatch(test -> test.test(in)) && condition.truth(in) ? in : null;
        } catch (Refusal noValue) {
            return null;
        }
    }

    private static @Nullable Instr definitionOf(MirLine line, Bindings in) {
        for (MirLine.Register result : line.results()) {
            Reg reg = in.registers.get(result.name());
            if (reg != null) {
                return reg.def();
            }
        }
        return null;
    }

    /** Binds registers and lone variables. Other expressions may need variables of earlier lines, so they become tests. */
    private static boolean matches(MirLine line, Instr instr, Bindings in, List<Predicate<Bindings>> tests) {
        int results = line.results().size();
        if (!instr.is(line.opcode())
                || (instr.flags() & line.flags()) != line.flags()
                || instr.defCount() != results
                || instr.explicitCount() != results + line.sources().size()) {
            return false;
        }
        for (int index = 0; index < instr.explicitCount(); index++) {
            Operand operand = instr.operand(index);
            MirLine.Source wanted =
                    index < results ? line.results().get(index) : line.sources().get(index - results);
            if (wanted instanceof MirLine.Register register) {
                if (!operand.isVirtualReg()
                        || in.registers.computeIfAbsent(register.name(), name -> operand.reg()) != operand.reg()) {
                    return false;
                }
                expect(register.type(), operand.reg().type(), in, tests);
            } else if (wanted instanceof MirLine.Numeral number && operand.isImm()) {
                expect(number.value(), BigInteger.valueOf(operand.imm()), in, tests);
            } else if (wanted instanceof MirLine.Numeral number && operand.kind() == Operand.Kind.INT_CONSTANT) {
                Bits bits = operand.intConstant();
                bind(number.value(), bits.signed(), in);
                tests.add(all -> (number.width() == 0 || number.width() == bits.width())
                        && Bits.of(bits.width(), number.value().number(all)).equals(bits));
            } else if (!(wanted instanceof MirLine.Fixed fixed
                    && fixed.operand().sameAs(operand))) {
                return false;
            }
        }
        return true;
    }

    private static void expect(@Nullable Expr expr, Object actual, Bindings in, List<Predicate<Bindings>> tests) {
        if (expr != null) {
            bind(expr, actual, in);
            tests.add(all -> expr.value(all).equals(actual));
        }
    }

    private static void bind(Expr expr, Object actual, Bindings in) {
        if (!expr.variable().isEmpty()) {
            in.variables.putIfAbsent(expr.variable(), actual);
        }
    }

    void replace(Builder b, Instr instr) {
        Bindings in =
                Objects.requireNonNull(match(Query.of(instr), instr.function().subtarget()));
        for (MirLine line : replacement) {
            line.emit(b, in, instr.memOperands());
        }
        instr.erase();
    }

    /**
     * Returns well-formed instances of the pattern that meet the condition, each in a function of its own. Type
     * variables take the given types, and constants some telling values.
     */
    public List<Specimen> instances(Subtarget subtarget, List<LLT> trialTypes, int limit) {
        List<Specimen> instances = new ArrayList<>();
        boolean exhausted = false;
        for (int trial = 0; trial < MAX_TRIALS && !exhausted && instances.size() < limit; trial++) {
            Bindings in = new Bindings(Query.of((Generic) root.opcode()), subtarget);
            int rest = trial;
            for (Map.Entry<String, Expr.Kind> variable : variables.entrySet()) {
                List<?> choices = variable.getValue() == Expr.Kind.TYPE ? trialTypes : TRIAL_NUMBERS;
                in.variables.put(variable.getKey(), choices.get(rest % choices.size()));
                rest /= choices.size();
            }
            exhausted = rest > 0;
            Specimen instance = exhausted ? null : instantiate(in);
            if (instance != null && match(Query.of(instance.subject()), subtarget) != null) {
                instances.add(instance);
            }
        }
        return instances;
    }

    /** Starts a function with the registers of the pattern, and binds them. */
    Specimen declare(Bindings in) {
        Specimen specimen = new Specimen(in.subtarget);
        Set<String> results = new HashSet<>();
        pattern.forEach(line -> line.results().forEach(result -> results.add(result.name())));
        types.forEach((name, type) -> in.registers.put(
                name,
                results.contains(name) ? specimen.result(name, type.type(in)) : specimen.input(name, type.type(in))));
        return specimen;
    }

    private @Nullable Specimen instantiate(Bindings in) {
        try {
            Specimen specimen = declare(in);
            pattern.forEach(line -> emitChecked(line, specimen, in));
            return specimen;
        } catch (RuleFileError e) {
            if (variables.isEmpty()) {
                throw e;
            }
            return null;
        } catch (Refusal noSuchType) {
            return null;
        }
    }

    static void emitChecked(MirLine line, Specimen specimen, Bindings in) {
        try {
            line.emit(specimen.builder(), in, List.of());
            specimen.completeAndVerifyLast();
        } catch (InputError e) {
            throw line.place().error(e.getMessage(), e.hint());
        } catch (Refusal e) {
            throw line.place().error("this line has no value: " + e.reason(), "");
        }
    }

    /** Throws the first fault of the replacement if it is ill formed for every instance that was tried. */
    void checkTypes(Subtarget subtarget) {
        RuleFileError first = null;
        for (Specimen instance : instances(subtarget, Specimen.TYPES, 200)) {
            Bindings in = Objects.requireNonNull(match(Query.of(instance.subject()), subtarget));
            try {
                replacement.forEach(line -> emitChecked(line, instance, in));
                return;
            } catch (RuleFileError e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
