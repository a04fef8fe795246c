package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.survey.Specimens;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One instruction on which a rule may fire: an opcode with its types, and what else sets it apart. */
record Subject(Query query, Consumer<Specimen> detail) {
    /** Those whose operands, beside registers, {@link #forms} goes through. */
    private static final Set<Generic> WITH_FINITE_OPERAND = Set.of(G_ICMP, G_FCMP, G_SEXT_INREG, G_EXTRACT, G_INSERT);

    private static final Set<LLT> WITH_CONSTANTS = Set.of(LLT.S16, LLT.S32, LLT.S64);
    private static final List<Integer> CONSTANTS = List.of(0, 1, 2, 3, 4, 5, 7, 8, 16, 31, 32, 33, 255, -1, -2);

    /** Returns a new function of just this instruction, or null if it is not well formed. */
    @Nullable
    Specimen on(Subtarget gpu) {
        Specimen specimen = Specimens.of(gpu, query);
        if (specimen != null) {
            detail.accept(specimen);
        }
        return specimen;
    }

    /** Whether {@link #forms} can give every instruction of an opcode at its types. */
    static boolean hasFewForms(Generic opcode) {
        OpcodeInfo info = opcode.info();
        return WITH_FINITE_OPERAND.contains(opcode)
                || (info.defCount() > 0
                        && opcode != G_PHI
                        && !info.is(OpcodeInfo.Trait.MAY_LOAD)
                        && !info.is(OpcodeInfo.Trait.MAY_STORE)
                        && info.operands().stream().allMatch(operand -> operand.typeIndex() >= 0));
    }

    /** Returns the instruction with each set of flags and each predicate, and with each immediate or just a few. */
    static List<Subject> forms(Query query, boolean everyImmediate) {
        List<Subject> forms = new ArrayList<>();
        for (Consumer<Instr> operand : operands(query, everyImmediate)) {
            for (int flags : Promises.choices(query.opcode())) {
                forms.add(new Subject(
                        query, specimen -> operand.accept(specimen.subject().setFlags(flags))));
            }
        }
        return forms;
    }

    private static List<Consumer<Instr>> operands(Query query, boolean everyImmediate) {
        int spare = Math.abs(query.type(0).size() - query.type(1).size());
        return switch (query.opcode()) {
            case G_ICMP, G_FCMP ->
                setting(
                        1,
                        Stream.of(Comparison.values())
                                .filter(test -> test.isFloat() == (query.opcode() == G_FCMP))
                                .map(Operand::of));
            case G_SEXT_INREG -> setting(2, immediates(1, query.type(0).elementSize() - 1, everyImmediate));
            case G_EXTRACT -> setting(2, immediates(0, spare, everyImmediate));
            case G_INSERT -> setting(3, immediates(0, spare, everyImmediate));
            case G_CONSTANT ->
                setting(
                        1,
                        CONSTANTS.stream()
                                .map(value -> Operand.of(Bits.of(query.type(0).size(), value))));
            default -> List.of(instr -> {});
        };
    }

    private static Stream<Operand> immediates(int least, int most, boolean every) {
        return IntStream.rangeClosed(least, most)
                .filter(value -> every || value == least || value == most || value == (least + most) / 2)
                .mapToObj(Operand::imm);
    }

    private static List<Consumer<Instr>> setting(int index, Stream<Operand> operands) {
        return operands.<Consumer<Instr>>map(operand -> instr -> instr.setOperand(index, operand.copy()))
                .toList();
    }

    /** Returns, at the commonest types, the instruction with a few constants for its first or its last source. */
    static List<Subject> withConstants(Query query) {
        if (!IntStream.range(0, query.typeCount())
                .mapToObj(query::type)
                .allMatch(type -> WITH_CONSTANTS.contains(type) || type == LLT.S1)) {
            return List.of();
        }
        return Stream.of(false, true)
                .flatMap(first ->
                        CONSTANTS.stream().map(value -> new Subject(query, specimen -> fix(specimen, first, value))))
                .toList();
    }

    private static void fix(Specimen specimen, boolean first, int value) {
        List<Reg> sources = Program.readBy(specimen.subject());
        if (!sources.isEmpty()) {
            Reg source = sources.get(first ? 0 : sources.size() - 1);
            specimen.fix(source, Bits.of(source.size(), value));
        }
    }
}
