package dev.gisel.legalizer.internal.rule;

import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The builder that actions work with. Its methods that change one operand leave {@link Instr#changed()} to the caller.
 * Those for a result move the insertion point past the instruction, so sources are changed first.
 */
public final class Rewriter extends Builder {
    private final RuleSource rules;
    private final ActionTable actions;
    private final PassOptions options;
    private final WithheldFlags withheldFlags;

    public Rewriter(
            MachineFunction function,
            @Nullable ReuseTable reuse,
            RuleSource rules,
            ActionTable actions,
            PassOptions options) {
        super(function, reuse);
        this.rules = rules;
        this.actions = actions;
        this.options = options;
        withheldFlags = new WithheldFlags(reuse);
    }

    public WithheldFlags withheldFlags() {
        return withheldFlags;
    }

    /** Whether to differ from LLVM. The user is told of a yes, so ask last. */
    public boolean corrects(Correction correction) {
        return function().corrects(correction);
    }

    /** Gives up as LLVM does, if the correction that goes further is switched off. */
    public void require(Correction correction) {
        if (!corrects(correction)) {
            throw new Refusal("LLVM cannot do that, and the correction '" + correction.label() + "' is off");
        }
    }

    public boolean follows(Revision revision) {
        return revision.isIn(function().release());
    }

    public PassOptions options() {
        return options;
    }

    /** Returns what the rules would do with such an instruction. */
    public Action actionFor(Query query) {
        Rule rule = rules.decide(query);
        return rule == null ? Action.UNSUPPORTED : rule.action();
    }

    public boolean isLegal(Generic opcode, LLT... types) {
        return actionFor(Query.of(opcode, types)) == Action.LEGAL;
    }

    public boolean isLegalOrCustom(Generic opcode, LLT... types) {
        Action action = actionFor(Query.of(opcode, types));
        return action == Action.LEGAL || action == Action.CUSTOM;
    }

    public boolean isSupported(Generic opcode, LLT... types) {
        return actionFor(Query.of(opcode, types)) != Action.UNSUPPORTED;
    }

    public RuleSource rules() {
        return rules;
    }

    /** Does a generic action on an instruction. The action gets the type with a kind: the old type's, if it has none. */
    public void retype(Action action, Instr instr, int typeIndex, LLT type) {
        Retype how = actions.find(action, instr.generic());
        if (how == null) {
            throw new Refusal(instr.opcode().name() + " has no action '" + action + "'");
        }
        replacing(instr);
        LLT kinded = !function().release().hasKinds()
                ? type.plain()
                : type.lacksKind() ? Types.like(Query.of(instr).kindedType(typeIndex), type) : type;
        how.apply(this, instr, typeIndex, kinded);
    }

    public void lower(Instr instr) {
        retype(Action.LOWER, instr, 0, LLT.NONE);
    }

    /** Makes an operand read its old value through a conversion, such as {@code G_ANYEXT}. */
    public void convertSource(Instr instr, int index, LLT type, Generic conversion) {
        instr.setReg(index, emit(conversion, type, instr.reg(index)));
    }

    /** Gives the instruction a result of another type, from which a conversion makes the old one. */
    public void convertResult(Instr instr, int index, LLT type, Generic conversion) {
        Reg fresh = function().newReg(type);
        moveBehind(instr).emit(conversion, instr.reg(index), fresh);
        instr.setReg(index, fresh);
    }

    public void widenSource(Instr instr, int index, LLT type, Generic extension) {
        convertSource(instr, index, type, extension);
    }

    public void widenResult(Instr instr, int index, LLT type) {
        convertResult(instr, index, type, G_TRUNC);
    }

    public void narrowSource(Instr instr, int index, LLT type) {
        convertSource(instr, index, type, G_TRUNC);
    }

    public void bitcastSource(Instr instr, int index, LLT type) {
        convertSource(instr, index, type, G_BITCAST);
    }

    public void bitcastResult(Instr instr, int index, LLT type) {
        convertResult(instr, index, type, G_BITCAST);
    }

    public void padSource(Instr instr, int index, LLT type) {
        instr.setReg(index, pad(type, instr.reg(index)));
    }

    public void padResult(Instr instr, int index, LLT type) {
        Reg old = instr.reg(index);
        Reg fresh = function().newReg(type);
        instr.setReg(index, fresh);
        moveBehind(instr);
        unpad(old, fresh);
    }

    /** Moves the insertion point past the instruction and any phis, unless it is there already. */
    public Builder moveBehind(Instr instr) {
        if (instr.isPhi()) {
            return moveTo(instr.block(), instr.block().firstNonPhi());
        }
        Instr point = insertionPoint();
        boolean behind = block() == instr.block() && (point == null || instr.isBefore(point));
        return behind ? this : after(instr);
    }

    /** Appends undefined elements to a vector or a single element. */
    public Reg pad(Destination result, Reg source) {
        LLT element = Kinds.of(source).element();
        List<Reg> elements = new ArrayList<>(source.type().isVector() ? unmerge(element, source) : List.of(source));
        elements.addAll(Collections.nCopies(typeOf(result).count() - elements.size(), undef(element)));
        return merge(result, elements);
    }

    /** Keeps the first elements of a vector. */
    public Reg unpad(Destination result, Reg source) {
        List<Reg> elements = unmerge(Kinds.of(source).element(), source);
        int count = typeOf(result).count();
        return count == 1 ? copy(result, elements.get(0)) : merge(result, elements.subList(0, count));
    }

    /** Like {@link #cast}, but goes through a scalar where one instruction cannot take a pointer to the other type. */
    public Reg reinterpret(Destination result, Reg value) {
        LLT from = value.type();
        LLT to = typeOf(result);
        if (castsInTwoSteps(from, to)) {
            return reinterpret(result, emit(from.isPointer() ? G_PTRTOINT : G_BITCAST, LLT.scalar(from.size()), value));
        }
        return from.count() == to.count() ? cast(result, value) : bitcast(result, value);
    }

    public static boolean castsInTwoSteps(LLT from, LLT to) {
        return from.plain() != to.plain() && (from.isPointer() ? !to.isScalar() : to.isPointer() && !from.isScalar());
    }

    /** Returns the bits of a pointer or a vector as a scalar. */
    public Reg asScalar(Reg value) {
        LLT type = value.type();
        if (type.isScalar()) {
            return value;
        }
        Refusal.unless(
                !type.isPointer() || !function().target().isNonIntegral(type.addressSpace()),
                "such a pointer is no integer");
        boolean ofPointers = type.isVector() && type.element().isPointer();
        return cast(
                Types.any(LLT.scalar(type.size())),
                ofPointers ? cast(type.withElementSize(type.elementSize()), value) : value);
    }

    /** Returns a float, or a vector of them, as integers, where the release wants that said. */
    public Reg asBits(Reg value) {
        LLT type = Kinds.of(value);
        return isFloat(type) ? bitcast(Types.integer(type), value) : value;
    }

    /** Defines a result by steps on integers. They get the destination of the last step, which a bitcast may follow. */
    public Reg fromBits(Destination result, Function<Destination, Reg> steps) {
        LLT type = kindedTypeOf(result);
        return isFloat(type) ? bitcast(result, steps.apply(Types.integer(type))) : steps.apply(result);
    }

    /** Whether the type says that it holds floats. */
    public boolean isFloat(LLT type) {
        return function().release().hasKinds() && !Kinds.agree(type, Types.integer(type));
    }
}
