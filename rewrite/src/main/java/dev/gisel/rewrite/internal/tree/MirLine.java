package dev.gisel.rewrite.internal.tree;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of MIR in a rule, whose types and constants are expressions.
 *
 * @param opcode {@link Generic#OTHER} if Java makes the instruction
 * @param constructor the name of that Java, or empty
 * @param part which bytes of the replaced instruction's memory a load or store takes; null for all
 */
public record MirLine(
        Place place,
        List<Register> results,
        Marks marks,
        Opcode opcode,
        String constructor,
        List<Source> sources,
        @Nullable Part part) {
    /**
     * The words before the opcode.
     *
     * @param flagsOf matched registers; the line also gets the flags that all their definitions have
     * @param without flags that it does not take over from those
     * @param staleOf matched registers whose flags LLVM takes over, though they may no longer hold
     */
    public record Marks(int flags, List<String> flagsOf, int without, List<String> staleOf, Set<Manner> manners) {
        public boolean ordered() {
            return manners.contains(Manner.ORDERED);
        }
    }

    /** How a line is matched or made. */
    public enum Manner {
        /** Commutative operands must stand as they are written. */
        ORDERED,
        /** A register that a later line has bound may be another one here, if the two are computed alike. */
        TWINS,
        /** The instruction is made even if it could be folded, or the block has one like it. */
        FRESH
    }

    /** Bytes from an offset on. Without a type, they are those of the value. */
    public record Part(Expr offset, @Nullable Expr type) {}

    public sealed interface Source {}

    /** The bank and the type are null where they are not written. */
    public record Register(
            Place place,
            String name,
            @Nullable Bank bank,
            @Nullable Expr type) implements Source {
        public Register {
            name = name.intern();
        }
    }

    /** An immediate, or a constant's bits, whose width is 0 unless it is written as in {@code i32 1}. */
    public record Numeral(Expr value, int width) implements Source {}

    /** A floating-point constant in the format of its result. */
    public record Decimal(double value) implements Source {}

    /** A comparison's predicate that is a variable or is computed. */
    public record Test(Expr value) implements Source {}

    /** A predicate, an intrinsic or a floating-point constant. */
    public record Fixed(Operand operand) implements Source {}

    /** Returns the results, then the registers that are read. */
    public List<Register> registers() {
        List<Register> registers = new ArrayList<>(results);
        for (Source source : sources) {
            if (source instanceof Register register) {
                registers.add(register);
            }
        }
        return registers;
    }

    /** Returns its immediates, or the value of its constant. */
    public List<Expr> numbers() {
        return sources.stream()
                .filter(Numeral.class::isInstance)
                .map(source -> ((Numeral) source).value)
                .toList();
    }

    Stream<Expr> expressions() {
        return Stream.of(
                        numbers().stream(),
                        registers().stream().flatMap(register -> Stream.ofNullable(register.type)),
                        sources.stream()
                                .flatMap(
                                        source -> source instanceof Test test ? Stream.of(test.value) : Stream.empty()),
                        part == null
                                ? Stream.<Expr>empty()
                                : Stream.concat(Stream.of(part.offset), Stream.ofNullable(part.type)))
                .flatMap(expressions -> expressions);
    }

    public MirLine withZeros() {
        List<Source> zeros = sources.stream()
                .map(source -> source instanceof Numeral number ? new Numeral(Expr.literal(0), number.width) : source)
                .toList();
        return new MirLine(place, results, marks, opcode, constructor, zeros, part);
    }

    public MirLine ordered() {
        Set<Manner> manners = EnumSet.of(Manner.ORDERED);
        manners.addAll(marks.manners);
        Marks inOrder = new Marks(marks.flags, marks.flagsOf, marks.without, marks.staleOf, manners);
        return new MirLine(place, results, inOrder, opcode, constructor, sources, part);
    }

    /** Returns the register at an index of the instruction's operands, if one is there. */
    public @Nullable Register registerAt(int index) {
        if (index < results.size()) {
            return results.get(index);
        }
        int at = index - results.size();
        return at < sources.size() && sources.get(at) instanceof Register register ? register : null;
    }

    /** Returns the name of the intrinsic that it calls, or empty. */
    public String intrinsic() {
        return !sources.isEmpty()
                        && sources.get(0) instanceof Fixed fixed
                        && fixed.operand.kind() == Operand.Kind.INTRINSIC
                ? fixed.operand.intrinsic().name()
                : "";
    }

    public boolean isConstant() {
        return (opcode == Generic.G_CONSTANT || opcode == Generic.G_FCONSTANT)
                && results.size() == 1
                && sources.size() == 1;
    }

    /** Whether it is an instruction of the processor, which only the selector can make. */
    public boolean isSelected() {
        return !constructor.isEmpty()
                || !(opcode instanceof Generic || opcode.name().startsWith("G_"));
    }

    /** Returns the line as it was written. */
    public String text() {
        return place.line()
                .text()
                .substring(place.column() - 1)
                .split("[#;]", -1)[0]
                .strip();
    }

    public boolean touchesMemory() {
        return opcode.info().is(OpcodeInfo.Trait.MAY_LOAD) || opcode.info().is(OpcodeInfo.Trait.MAY_STORE);
    }
}
