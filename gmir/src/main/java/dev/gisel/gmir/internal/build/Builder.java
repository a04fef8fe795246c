package dev.gisel.gmir.internal.build;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Emits instructions at an insertion point. Given a {@link ReuseTable}, it folds constants and reuses what the block
 * already computes, so the order of calls shows in the output. Each method returns the register with the result.
 */
public class Builder {
    private final MachineFunction function;
    private final @Nullable ReuseTable reuse;
    private @Nullable Block block;
    private @Nullable Instr before;
    private SourceLine origin;
    private String debugLocation = "";

    public Builder(MachineFunction function) {
        this(function, null);
    }

    public Builder(MachineFunction function, @Nullable ReuseTable reuse) {
        this.function = function;
        this.reuse = reuse;
        this.origin = function.origin();
    }

    /** Returns a plain builder that works on behalf of an instruction and inserts before it. */
    public static Builder at(Instr instr) {
        return new Builder(instr.function()).replacing(instr);
    }

    /** Returns the type by size alone. */
    public static LLT typeOf(Destination destination) {
        return destination instanceof Reg reg
                ? reg.type()
                : kindedTypeOf(destination).plain();
    }

    /** Returns the type, with its kind if it has one yet. */
    public static LLT kindedTypeOf(Destination destination) {
        if (destination instanceof LLT type) {
            return type;
        }
        return destination instanceof Reg reg
                ? Kinds.of(reg)
                : destination instanceof Bank.Typed typed ? typed.type() : LLT.NONE;
    }

    public MachineFunction function() {
        return function;
    }

    public Block block() {
        return Objects.requireNonNull(block, "the builder has no insertion point");
    }

    /** Returns the instruction before which the next one goes, or null for the block's end. */
    public @Nullable Instr insertionPoint() {
        return before;
    }

    /** Inserts before an instruction from now on, and passes on its source line and debug location. */
    public Builder replacing(Instr instr) {
        origin = instr.origin();
        debugLocation = instr.debugLocation();
        return before(instr);
    }

    /** Passes on the source line of an instruction that is the reason for the next ones, but not their place. */
    public Builder becauseOf(Instr cause) {
        origin = cause.origin();
        return this;
    }

    public Builder before(Instr instr) {
        return moveTo(instr.block(), instr);
    }

    public Builder after(Instr instr) {
        return moveTo(instr.block(), instr.next());
    }

    /** Inserts before an instruction of the block from now on, or at its end for null. */
    public Builder moveTo(Block newBlock, @Nullable Instr newBefore) {
        block = newBlock;
        before = newBefore;
        return this;
    }

    /** Makes an instruction with its declared implicit operands, for {@link #insert}. */
    public Instr detached(Opcode opcode) {
        Instr instr = function.newInstr(opcode, origin);
        instr.setDebugLocation(opcode == G_CONSTANT || opcode == G_FCONSTANT ? "" : debugLocation);
        return instr.addImplicitOperands();
    }

    public Instr insert(Instr instr) {
        block().insert(instr, before);
        return instr;
    }

    /** Inserts an instruction to which the caller adds the explicit operands. Nothing is folded or reused. */
    public Instr instr(Opcode opcode) {
        return insert(detached(opcode));
    }

    /** Returns the register itself, or a new one of the kind. */
    public Reg regFor(Destination destination) {
        return destination instanceof Reg reg ? reg : function.newReg(destination);
    }

    /** The way of all the methods below. Returns the instruction that defines the results, which may be an older one. */
    public Instr build(Opcode opcode, List<? extends Destination> results, List<Operand> sources, int flags) {
        if (reuse == null) {
            return create(opcode, results, sources, flags);
        }
        Instr folded = results.size() == 1 && opcode instanceof Generic generic
                ? Folder.fold(this, generic, results.get(0), sources)
                : null;
        if (folded != null) {
            return folded;
        }
        if (!reuse.reuses(opcode)) {
            return create(opcode, results, sources, flags);
        }
        if (results.size() > 1 && hasReg(results)) {
            Instr made = create(opcode, results, sources, flags);
            reuse.forget(made);
            return made;
        }
        Instr known = reuse.find(block(), opcode, results, sources, flags);
        if (known == null) {
            Instr made = create(opcode, results, sources, flags);
            reuse.listWaiting();
            return made;
        }
        if (known == before) {
            before = known.next();
        } else if (before != null && before.isBefore(known)) {
            block().move(known, before);
        }
        return results.get(0) instanceof Reg wanted
                ? create(COPY, List.of(wanted), List.of(Operand.use(known.reg(0))), Flags.NONE)
                : known;
    }

    private static boolean hasReg(List<? extends Destination> results) {
        for (Destination result : results) {
            if (result instanceof Reg) {
                return true;
            }
        }
        return false;
    }

    private Instr create(Opcode opcode, List<? extends Destination> results, List<Operand> sources, int flags) {
        Instr instr = detached(opcode).setFlags(flags);
        for (int index = 0; index < results.size(); index++) {
            instr.addDef(regFor(results.get(index)));
        }
        for (int index = 0; index < sources.size(); index++) {
            instr.add(sources.get(index));
        }
        insert(instr);
        // An intrinsic's arguments come later.
        for (int index = 0;
                function.release().hasKinds() && !instr.generic().isIntrinsic() && index < results.size();
                index++) {
            Kinds.of(instr.reg(index));
        }
        return instr;
    }

    public static List<Operand> uses(List<Reg> regs) {
        List<Operand> operands = new ArrayList<>(regs.size());
        for (Reg reg : regs) {
            operands.add(Operand.use(reg));
        }
        return operands;
    }

    public Reg emit(Opcode opcode, Destination result, Reg... sources) {
        return emit(opcode, Flags.NONE, result, sources);
    }

    public Reg emit(Opcode opcode, int flags, Destination result, Reg... sources) {
        return emit(opcode, flags, result, Arrays.asList(sources));
    }

    public Reg emit(Opcode opcode, int flags, Destination result, List<Reg> sources) {
        return build(opcode, List.of(result), uses(sources), flags).reg(0);
    }

    /** Emits an operation with two results, such as a sum and its carry. */
    public Instr emitPair(Opcode opcode, Destination first, Destination second, Reg... sources) {
        return build(opcode, List.of(first, second), uses(Arrays.asList(sources)), Flags.NONE);
    }

    private Reg emitOperands(Opcode opcode, int flags, Destination result, Operand... sources) {
        return build(opcode, List.of(result), Arrays.asList(sources), flags).reg(0);
    }

    /** Emits the value, sign-extended or truncated, in every element. */
    public Reg constant(Destination result, long value) {
        return constant(result, Bits.of(typeOf(result).elementSize(), value));
    }

    public Reg constant(Destination result, Bits value) {
        return inEveryElement(G_CONSTANT, result, Operand.of(value));
    }

    /** Emits the nearest value of the result's format, in every element. */
    public Reg floatConstant(Destination result, double value) {
        return floatConstant(result, FloatValue.of(FloatFormat.of(kindedTypeOf(result)), value));
    }

    public Reg floatConstant(Destination result, FloatValue value) {
        return inEveryElement(G_FCONSTANT, result, Operand.of(value));
    }

    private Reg inEveryElement(Opcode opcode, Destination result, Operand value) {
        LLT type = kindedTypeOf(result);
        if (!type.isVector()) {
            return emitOperands(opcode, Flags.NONE, result, value);
        }
        Bank bank = result instanceof Reg reg ? reg.bank() : result instanceof Bank.Typed typed ? typed.bank() : null;
        return splat(
                result,
                emitOperands(opcode, Flags.NONE, bank == null ? type.element() : bank.of(type.element()), value));
    }

    public Reg undef(Destination result) {
        return emit(G_IMPLICIT_DEF, result);
    }

    public Reg copy(Destination result, Reg source) {
        return emit(COPY, result, source);
    }

    public Reg trunc(Destination result, Reg source) {
        return emit(G_TRUNC, result, source);
    }

    public Reg anyext(Destination result, Reg source) {
        return emit(G_ANYEXT, result, source);
    }

    public Reg zext(Destination result, Reg source) {
        return emit(G_ZEXT, result, source);
    }

    public Reg sext(Destination result, Reg source) {
        return emit(G_SEXT, result, source);
    }

    public Reg bitcast(Destination result, Reg source) {
        return emit(G_BITCAST, result, source);
    }

    public Reg add(Destination result, Reg left, Reg right) {
        return emit(G_ADD, result, left, right);
    }

    public Reg sub(Destination result, Reg left, Reg right) {
        return emit(G_SUB, result, left, right);
    }

    public Reg mul(Destination result, Reg left, Reg right) {
        return emit(G_MUL, result, left, right);
    }

    public Reg shl(Destination result, Reg left, Reg right) {
        return emit(G_SHL, result, left, right);
    }

    public Reg lshr(Destination result, Reg left, Reg right) {
        return emit(G_LSHR, result, left, right);
    }

    public Reg ashr(Destination result, Reg left, Reg right) {
        return emit(G_ASHR, result, left, right);
    }

    public Reg xor(Destination result, Reg left, Reg right) {
        return emit(G_XOR, result, left, right);
    }

    public Reg ptrAdd(Destination result, Reg left, Reg right) {
        return emit(G_PTR_ADD, result, left, right);
    }

    public Reg and(Destination result, Reg left, Reg right) {
        return emit(G_AND, result, left, right);
    }

    public Reg or(Destination result, Reg left, Reg right) {
        return emit(G_OR, result, left, right);
    }

    public Reg not(Destination result, Reg source) {
        return xor(result, source, constant(kindedTypeOf(result), -1));
    }

    /** Extends with the opcode, truncates or copies, as the sizes demand. */
    public Reg extOrTrunc(Opcode extension, Destination result, Reg source) {
        int growth = typeOf(result).size() - source.type().size();
        Opcode same = Kinds.agree(Kinds.of(source), kindedTypeOf(result)) ? COPY : G_BITCAST;
        return emit(growth > 0 ? extension : growth < 0 ? G_TRUNC : same, result, source);
    }

    /** Changes the type and keeps the bits: a copy, a cast to or from a pointer, or a bitcast. */
    public Reg cast(Destination result, Reg source) {
        LLT from = source.type();
        LLT to = typeOf(result);
        return emit(
                from == to && Kinds.agree(Kinds.of(source), kindedTypeOf(result))
                        ? COPY
                        : from.element().isPointer() && to.element().isScalar()
                                ? G_PTRTOINT
                                : to.element().isPointer() && from.element().isScalar() ? G_INTTOPTR : G_BITCAST,
                result,
                source);
    }

    public Reg sextInReg(Destination result, Reg source, int bits) {
        return emitOperands(G_SEXT_INREG, Flags.NONE, result, Operand.use(source), Operand.imm(bits));
    }

    public Reg zextInReg(Destination result, Reg source, int bits) {
        LLT type = kindedTypeOf(result);
        return and(result, source, constant(type, Bits.lowOnes(type.elementSize(), bits)));
    }

    /** Emits {@code G_ICMP} or {@code G_FCMP}, as the comparison demands. */
    public Reg compare(Comparison comparison, Destination result, Reg left, Reg right) {
        return compare(comparison, Flags.NONE, result, left, right);
    }

    public Reg compare(Comparison comparison, int flags, Destination result, Reg left, Reg right) {
        return emitOperands(
                comparison.isFloat() ? G_FCMP : G_ICMP,
                flags,
                result,
                Operand.of(comparison),
                Operand.use(left),
                Operand.use(right));
    }

    public Reg select(Destination result, Reg condition, Reg ifTrue, Reg ifFalse) {
        return emit(G_SELECT, result, condition, ifTrue, ifFalse);
    }

    /** Splits a value into parts of a kind, lowest first. */
    public List<Reg> unmerge(Destination part, Reg source) {
        return unmerge(Collections.nCopies(source.type().size() / typeOf(part).size(), part), source);
    }

    public List<Reg> unmerge(List<? extends Destination> parts, Reg source) {
        return build(G_UNMERGE_VALUES, parts, List.of(Operand.use(source)), Flags.NONE)
                .results();
    }

    /** Joins parts, lowest first, by a merge, a build-vector or a concatenation, as the types demand. */
    public Reg merge(Destination result, List<Reg> parts) {
        boolean ofVectors = parts.get(0).type().isVector();
        return emit(
                !typeOf(result).isVector() ? G_MERGE_VALUES : ofVectors ? G_CONCAT_VECTORS : G_BUILD_VECTOR,
                Flags.NONE,
                result,
                parts);
    }

    public Reg merge(Destination result, Reg... parts) {
        return merge(result, Arrays.asList(parts));
    }

    public Reg buildVector(Destination result, List<Reg> elements) {
        return emit(G_BUILD_VECTOR, Flags.NONE, result, elements);
    }

    public Reg splat(Destination result, Reg element) {
        return buildVector(result, Collections.nCopies(typeOf(result).count(), element));
    }

    /** Takes the bits from an offset on; all of them by a cast. Never reused. */
    public Reg extract(Destination result, Reg source, int offset) {
        if (typeOf(result).size() == source.type().size()) {
            return cast(result, source);
        }
        return create(G_EXTRACT, List.of(result), List.of(Operand.use(source), Operand.imm(offset)), Flags.NONE)
                .reg(0);
    }

    /** Emits {@code G_LOAD} or an extending load. */
    public Reg load(Opcode opcode, Destination result, Reg address, MemOperand access) {
        return create(opcode, List.of(result), List.of(Operand.use(address)), Flags.NONE)
                .setMemOperand(access)
                .reg(0);
    }

    public Instr store(Reg value, Reg address, MemOperand access) {
        return instr(G_STORE).addUse(value).addUse(address).setMemOperand(access);
    }

    /** Inserts a call of the intrinsic, to which the caller adds the arguments. */
    public Instr intrinsic(Intrinsic intrinsic, Destination... results) {
        return create(intrinsic.opcode(), Arrays.asList(results), List.of(Operand.of(intrinsic)), Flags.NONE);
    }
}
