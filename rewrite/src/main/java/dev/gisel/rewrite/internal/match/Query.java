package dev.gisel.rewrite.internal.match;

import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a rule may ask about an instruction. It can also be made up, to ask what would happen to one. */
public final class Query {
    private final Generic opcode;
    private final LLT[] types;
    private final @Nullable MemOperand memory;
    private final @Nullable Instr instr;
    private final String intrinsic;

    private Query(Generic opcode, LLT[] types, @Nullable MemOperand memory, @Nullable Instr instr, String intrinsic) {
        this.opcode = opcode;
        this.types = types;
        this.memory = memory;
        this.instr = instr;
        this.intrinsic = intrinsic;
    }

    public static Query of(Generic opcode, LLT... types) {
        LLT[] plain = new LLT[types.length];
        for (int index = 0; index < types.length; index++) {
            plain[index] = types[index].plain();
        }
        return new Query(opcode, plain, null, null, "");
    }

    /** The types of an intrinsic are those of its register operands, results first. */
    public static Query of(Instr instr) {
        Generic opcode = instr.generic();
        MemOperand memory = instr.memOperands().isEmpty() ? null : instr.memOperand();
        return opcode.isIntrinsic()
                ? new Query(opcode, registerTypes(instr), memory, instr, instr.intrinsicName())
                : new Query(opcode, indexedTypes(instr), memory, instr, "");
    }

    /** Whether the legalizer asks the rules about such instructions. The rest are legal as they are. */
    public static boolean isAskedAbout(Opcode opcode) {
        return opcode instanceof Generic generic && generic.info().is(OpcodeInfo.Trait.GENERIC) && !generic.isHint();
    }

    public static boolean isAskedAbout(Instr instr) {
        return instr.isGeneric()
                && instr.generic() != Generic.OTHER
                && !instr.generic().isHint();
    }

    /** Returns how many types an opcode has. */
    public static int typeCount(Opcode opcode) {
        return opcode.info().typeCount();
    }

    private static LLT[] indexedTypes(Instr instr) {
        if (instr.is(G_UNMERGE_VALUES)) {
            return new LLT[] {instr.type(0), instr.type(instr.operandCount() - 1)};
        }
        LLT[] types = new LLT[instr.info().typeCount()];
        for (int typeIndex = 0; typeIndex < types.length; typeIndex++) {
            int index = instr.info().operandOfType(typeIndex);
            types[typeIndex] =
                    index < instr.operandCount() && instr.operand(index).isReg() ? instr.type(index) : LLT.NONE;
        }
        return types;
    }

    private static LLT[] registerTypes(Instr instr) {
        LLT[] types = new LLT[instr.explicitCount()];
        int count = 0;
        for (int index = 0; index < types.length; index++) {
            if (instr.operand(index).isReg()) {
                types[count++] = instr.type(index);
            }
        }
        return Arrays.copyOf(types, count);
    }

    public Query withMemory(MemOperand access) {
        return new Query(opcode, types, access, instr, intrinsic);
    }

    public Query withType(int index, LLT type) {
        LLT[] changed = types.clone();
        changed[index] = type;
        return new Query(opcode, changed, memory, null, intrinsic);
    }

    /** Whether both have the same opcode, types and memory type. */
    public boolean isLike(Query other) {
        return opcode == other.opcode
                && Arrays.equals(types, other.types)
                && (memory == null || other.memory == null || memory.type() == other.memory.type());
    }

    public Generic opcode() {
        return opcode;
    }

    /** Returns the intrinsic's full name, or empty. */
    public String intrinsic() {
        return intrinsic;
    }

    public int typeCount() {
        return types.length;
    }

    /** Returns the type of an index, or {@link LLT#NONE} if there is no such index. */
    public LLT type(int index) {
        return index < types.length ? types[index] : LLT.NONE;
    }

    /** Returns the type of an index with its kind. */
    public LLT kindedType(int index) {
        for (int operand = 0; instr != null && !opcode.isIntrinsic() && operand < instr.explicitCount(); operand++) {
            int declared = Math.min(operand, instr.info().operands().size() - 1);
            if (declared >= 0
                    && instr.info().operands().get(declared).typeIndex() == index
                    && instr.operand(operand).isReg()
                    && instr.type(operand) == type(index).plain()) {
                return Kinds.of(instr.reg(operand));
            }
        }
        return type(index);
    }

    /** Whether the instruction computes with the type of an index as {@code bf16}, or as a vector of it. */
    public boolean isBfloat(int index) {
        for (int operand = 0; instr != null && operand < instr.explicitCount(); operand++) {
            if (Kinds.isBfloat(instr, operand)
                    && instr.info().operands().get(operand).typeIndex() == index) {
                return true;
            }
        }
        return false;
    }

    public boolean hasBfloat() {
        for (int index = 0; index < types.length; index++) {
            if (isBfloat(index)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the type of an index by size, but {@code bf16} where the instruction computes with that. */
    public LLT computedType(int index) {
        return isBfloat(index) ? type(index).withElement(LLT.BF16) : type(index);
    }

    /** Returns the types, such as {@code s32, s64}. */
    public String typeList() {
        String list = Arrays.toString(types);
        return list.substring(1, list.length() - 1);
    }

    public boolean hasMemory() {
        return memory != null;
    }

    /** Returns the first memory operand, which must be there. */
    public MemOperand memory() {
        if (memory == null) {
            throw new Refusal("it has no memory operand");
        }
        return memory;
    }

    /** Returns the instruction, unless the query is made up. */
    public @Nullable Instr instr() {
        return instr;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(intrinsic.isEmpty() ? opcode.name() : intrinsic);
        for (int index = 0; index < types.length; index++) {
            text.append(index == 0 ? " with type" : ", type")
                    .append(index)
                    .append(" = ")
                    .append(computedType(index));
        }
        if (memory != null && memory.type().isValid()) {
            text.append(", memory ")
                    .append(memory.type())
                    .append(" aligned to ")
                    .append(memory.align());
        }
        return text.toString();
    }
}
