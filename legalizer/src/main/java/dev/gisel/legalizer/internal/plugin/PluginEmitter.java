package dev.gisel.legalizer.internal.plugin;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.Emitter;
import dev.gisel.legalizer.Value;
import dev.gisel.legalizer.internal.TargetRules;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.user.Guarded;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Replacing;
import dev.gisel.rewrite.internal.text.OpcodeNames;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** The emitter of one application of a plug-in's rule. */
final class PluginEmitter implements Emitter {
    private final Rewriter rewriter;
    private final Instr instr;

    /** Neither folds nor reuses, so that a plug-in's mistakes reach the verifier as they were made. */
    private final Builder plain;

    private boolean emitted;
    private boolean acted;

    PluginEmitter(Rewriter rewriter, Instr instr) {
        this.rewriter = rewriter;
        this.instr = instr;
        plain = Builder.at(instr);
    }

    void finish() {
        if (emitted) {
            instr.erase();
        }
    }

    private Builder emitting() {
        Refusal.unless(!acted, "it emits after a generic action");
        emitted = true;
        return plain;
    }

    private Rewriter acting() {
        Refusal.unless(!acted && !emitted, "a generic action is not the only thing that it does");
        acted = true;
        return rewriter;
    }

    private static Reg reg(Value value) {
        return ((InstructionView.Register) value).reg();
    }

    private static Destination inner(Destination destination) {
        return destination instanceof Value value ? reg(value) : (LLT) destination;
    }

    private static Value value(Reg reg) {
        return new InstructionView.Register(reg);
    }

    private Opcode opcodeNamed(String name) {
        Target target = instr.function().target();
        Opcode opcode = OpcodeNames.find(name, target);
        if (opcode == null) {
            throw new Refusal("it emits the unknown opcode '" + name + "'", OpcodeNames.hint(name, target));
        }
        return opcode;
    }

    @Override
    public Value emit(String opcode, Destination result, Value... sources) {
        return value(emitting()
                .emit(
                        opcodeNamed(opcode),
                        Flags.NONE,
                        inner(result),
                        Arrays.stream(sources).map(PluginEmitter::reg).toList()));
    }

    @Override
    public ImmutableList<Value> instruction(String operation, List<? extends Destination> results, List<?> operands) {
        String[] words = operation.strip().split("\\s+", -1);
        String name = words[words.length - 1];
        Intrinsic intrinsic = instr.function().target().intrinsic(name);
        Instr made = emitting().detached(intrinsic == null ? opcodeNamed(name) : intrinsic.opcode());
        for (String flag : Arrays.copyOf(words, words.length - 1)) {
            Refusal.unless(Flags.named(flag) != Flags.NONE, "it emits the unknown flag '" + flag + "'");
            made.setFlags(made.flags() | Flags.named(flag));
        }
        results.forEach(result -> made.addDef(plain.regFor(inner(result))));
        if (intrinsic != null) {
            made.add(Operand.of(intrinsic));
        }
        operands.forEach(operand -> made.add(operandOf(operand, made)));
        boolean accesses = made.is(OpcodeInfo.Trait.MAY_LOAD)
                || made.is(OpcodeInfo.Trait.MAY_STORE)
                || (intrinsic != null && intrinsic.accessesMemory());
        plain.insert(accesses ? made.setMemOperands(instr.memOperands()) : made);
        return Lists.immutable.withAll(made.results()).collect(PluginEmitter::value);
    }

    private static Operand operandOf(Object given, Instr made) {
        if (given instanceof Value value) {
            return Operand.use(reg(value));
        }
        if (given instanceof Double number && made.is(Generic.G_FCONSTANT)) {
            return Operand.of(FloatValue.of(FloatFormat.of(Kinds.of(made.reg(0))), number));
        }
        if (given instanceof Integer || given instanceof Long) {
            long number = ((Number) given).longValue();
            return made.is(Generic.G_CONSTANT) ? Operand.of(Bits.of(made.type(0).size(), number)) : Operand.imm(number);
        }
        return Arrays.stream(Comparison.values())
                .filter(comparison -> comparison.toString().equals(given))
                .map(Operand::of)
                .findFirst()
                .orElseThrow(() -> new Refusal("it emits '" + given + "', which is no operand"));
    }

    @Override
    public Value loadPart(Destination result, Value address, long offset) {
        Destination into = inner(result);
        return value(emitting().load(Generic.G_LOAD, into, reg(address), part(offset, Builder.kindedTypeOf(into))));
    }

    @Override
    public void storePart(Value value, Value address, long offset) {
        emitting().store(reg(value), reg(address), part(offset, Kinds.of(reg(value))));
    }

    private MemOperand part(long offset, LLT type) {
        return Replacing.part(Query.of(instr).memory(), offset, type);
    }

    @Override
    public Value constant(Destination result, long value) {
        return value(emitting().constant(inner(result), value));
    }

    @Override
    public Value compare(String predicate, Destination result, Value left, Value right) {
        Comparison comparison = OpcodeNames.comparison(false, predicate);
        if (comparison == null) {
            throw new Refusal("it compares by the unknown predicate '" + predicate + "'");
        }
        return value(emitting().compare(comparison, inner(result), reg(left), reg(right)));
    }

    @Override
    public ImmutableList<Value> unmerge(List<? extends Destination> parts, Value whole) {
        List<Reg> regs =
                emitting().unmerge(parts.stream().map(PluginEmitter::inner).toList(), reg(whole));
        return Lists.immutable.withAll(regs).collect(PluginEmitter::value);
    }

    @Override
    public Value merge(Destination result, List<Value> parts) {
        return value(emitting()
                .merge(inner(result), parts.stream().map(PluginEmitter::reg).toList()));
    }

    @Override
    public Value buildBufferLoad(String opcode, Destination result) {
        TargetRules target = instr.function().target().part(TargetRules.class);
        return value(target.buildBufferLoad(emitting(), instr, opcodeNamed(opcode), inner(result)));
    }

    @Override
    public void widen(int typeIndex, LLT type) {
        Guarded.retype(acting(), instr, Action.WIDEN, typeIndex, type);
    }

    @Override
    public void narrow(int typeIndex, LLT type) {
        Guarded.retype(acting(), instr, Action.NARROW, typeIndex, type);
    }

    @Override
    public void fewerElements(int typeIndex, LLT type) {
        Guarded.retype(acting(), instr, Action.FEWER_ELEMENTS, typeIndex, type);
    }

    @Override
    public void moreElements(int typeIndex, LLT type) {
        Guarded.retype(acting(), instr, Action.MORE_ELEMENTS, typeIndex, type);
    }

    @Override
    public void bitcast(int typeIndex, LLT type) {
        Guarded.retype(acting(), instr, Action.BITCAST, typeIndex, type);
    }

    @Override
    public void lower() {
        acting().lower(instr);
    }
}
