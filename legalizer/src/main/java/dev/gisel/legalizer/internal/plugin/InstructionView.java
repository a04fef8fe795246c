package dev.gisel.legalizer.internal.plugin;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.Instruction;
import dev.gisel.legalizer.Value;
import dev.gisel.rewrite.internal.match.Query;
import java.util.List;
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
    }

    @Override
    public String opcode() {
        return query.opcode().name();
    }

    @Override
    public String intrinsic() {
        return query.intrinsic();
    }

    @Override
    public LLT type(int index) {
        return query.type(index);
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
}
