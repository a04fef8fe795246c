package dev.gisel.legalizer.internal.plugin;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.legalizer.Instruction;
import dev.gisel.legalizer.Value;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Facts;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.Stage;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** An instruction as a plug-in sees it. */
record InstructionView(Query query) implements Instruction {
    record Register(Reg reg) implements Value {
        @Override
        public LLT type() {
            return reg.type();
        }

        @Override
        public OptionalLong constant() {
            Bits value = Values.constant(reg);
            return value == null || value.width() > Long.SIZE
                    ? OptionalLong.empty()
                    : OptionalLong.of(value.asSigned());
        }

        @Override
        public Optional<Instruction> definition() {
            return Optional.ofNullable(reg.def()).map(def -> new InstructionView(Query.of(def)));
        }

        @Override
        public LLT typeWithKind() {
            Instr def = reg.def();
            return def != null && def.function().release().hasKinds() ? Kinds.of(reg) : reg.type();
        }

        @Override
        public long fact(String name) {
            Fact fact = Facts.named(name);
            Instr def = reg.def();
            if (fact == null
                    || fact.result() == Expr.Kind.TYPE
                    || !fact.parameters().equals(List.of(Expr.Kind.REGISTER))) {
                return Value.super.fact(name);
            }
            Object answer = def == null
                    ? false
                    : fact.answer().apply(List.of(reg), new Bindings(def, Stage.LEGALIZER, PassOptions.DEFAULT));
            return answer instanceof BigInteger number ? number.longValue() : answer.equals(true) ? 1 : 0;
        }
    }

    @Override
    public String opcode() {
        Instr instr = query.instr();
        return (instr == null ? query.opcode() : instr.opcode()).name();
    }

    @Override
    public String intrinsic() {
        return query.intrinsic();
    }

    @Override
    public LLT type(int index) {
        return query.computedType(index);
    }

    private ImmutableList<Operand> operands() {
        Instr instr = query.instr();
        return Lists.immutable.withAll(
                instr == null ? List.of() : instr.operands().subList(0, instr.explicitCount()));
    }

    @Override
    public ImmutableList<Value> results() {
        return operands().collectIf(Operand::isDef, operand -> new Register(operand.reg()));
    }

    @Override
    public ImmutableList<Value> sources() {
        return operands().collectIf(Operand::isUse, operand -> new Register(operand.reg()));
    }

    @Override
    public ImmutableLongList immediates() {
        return LongLists.immutable.withAll(operands().select(Operand::isImm).collectLong(Operand::imm));
    }

    @Override
    public LLT memoryType() {
        return query.hasMemory() ? query.memory().type() : LLT.NONE;
    }

    @Override
    public long alignment() {
        return query.hasMemory() ? query.memory().align() : 0;
    }

    @Override
    public boolean hasFlag(String name) {
        Instr instr = query.instr();
        return instr != null && instr.hasFlag(Flags.named(name));
    }

    @Override
    public String predicate() {
        return operands()
                .select(operand -> operand.kind() == Operand.Kind.COMPARISON)
                .makeString("");
    }

    @Override
    public boolean isAtomic() {
        return query.hasMemory() && query.memory().isAtomic();
    }
}
