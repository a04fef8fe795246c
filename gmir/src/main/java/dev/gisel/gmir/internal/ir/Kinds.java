package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.LLT.Kind;
import java.util.List;

/**
 * The kinds of registers, in a release that has them. Passes work by size, and a register that they make without a kind
 * gets the usual one of its definition: that of a float result, that of the value passed on, or else integer.
 */
public final class Kinds {
    private Kinds() {}

    /** Returns the register's type with its kind; in a release without kinds, the kind means nothing. */
    public static LLT of(Reg reg) {
        LLT given = reg.givenType();
        Instr def = given.lacksKind() ? reg.def() : null;
        if (def == null || !def.function().release().hasKinds()) {
            return given;
        }
        // A phi may lead back here.
        reg.setType(given.withKind(Kind.ANY));
        int results = def.defCount();
        List<Operand> sources = def.operands().subList(results, def.operandCount());
        reg.setType(usual(def.function(), def.opcode(), def.results().indexOf(reg), given, sources));
        return reg.givenType();
    }

    /** Returns the type of an operand with its kind. */
    public static LLT of(Instr instr, int index) {
        return of(instr.reg(index));
    }

    /** Whether the types differ at most in that one leaves its kind open. */
    public static boolean match(LLT first, LLT second) {
        return first.plain() == second.plain() && agree(first, second);
    }

    /** Whether one register can stand for the other. Nothing else can stand for bf16, which would turn into a half. */
    public static boolean interchangeable(Reg first, Reg second) {
        return match(of(first), of(second))
                && (of(first).kind() == Kind.BFLOAT) == (of(second).kind() == Kind.BFLOAT);
    }

    /** Returns the type of an instruction's result, with the usual kind unless it has one. */
    public static LLT usual(MachineFunction function, Opcode opcode, int result, LLT type, List<Operand> sources) {
        if (!type.lacksKind() || !function.release().hasKinds()) {
            return type;
        }
        Kind kind = usualKind(function.release(), opcode, result, sources);
        return type.withKind(kind == Kind.BFLOAT && type.elementSize() != 16 ? Kind.FLOAT : kind);
    }

    private static Kind usualKind(Release release, Opcode opcode, int result, List<Operand> sources) {
        Generic generic = opcode instanceof Generic known ? known : Generic.OTHER;
        if (generic.isIntrinsic()) {
            return ofCall(sources.get(0).intrinsic().signature(release), result, sources);
        }
        if (generic == Generic.G_FCONSTANT) {
            return sources.get(0).floatConstant().format() == FloatFormat.BFLOAT ? Kind.BFLOAT : Kind.FLOAT;
        }
        if (isFloat(opcode, result)) {
            return kindAt(sources, 0) == Kind.BFLOAT ? Kind.BFLOAT : Kind.FLOAT;
        }
        return switch (generic) {
            case COPY,
                    G_PHI,
                    G_FREEZE,
                    G_ASSERT_ZEXT,
                    G_ASSERT_SEXT,
                    G_BUILD_VECTOR,
                    G_CONCAT_VECTORS,
                    G_EXTRACT_VECTOR_ELT,
                    G_INSERT_VECTOR_ELT,
                    G_SHUFFLE_VECTOR,
                    G_INSERT,
                    G_AND,
                    G_OR,
                    G_XOR,
                    G_SHL,
                    G_LSHR,
                    G_ASHR -> kindAt(sources, 0);
            case G_SELECT -> kindAt(sources, 1);
            case G_UNMERGE_VALUES -> sources.get(0).reg().type().isVector() ? kindAt(sources, 0) : Kind.INTEGER;
            default -> Kind.INTEGER;
        };
    }

    private static Kind ofCall(Intrinsic.Signature signature, int result, List<Operand> sources) {
        String rule = result < signature.resultCount() ? signature.types().get(result) : "*";
        int twin = signature
                .types()
                .subList(Math.max(0, signature.resultCount()), signature.types().size())
                .indexOf("=" + result);
        if (twin >= 0) {
            return kindAt(sources, 1 + twin);
        }
        return rule.startsWith("f") ? Kind.FLOAT : rule.startsWith("bf") ? Kind.BFLOAT : Kind.INTEGER;
    }

    private static Kind kindAt(List<Operand> sources, int index) {
        Kind kind = index < sources.size() && sources.get(index).isVirtualReg()
                ? of(sources.get(index).reg()).kind()
                : Kind.NONE;
        return kind == Kind.NONE ? Kind.INTEGER : kind;
    }

    /** Whether the opcode takes the bits of its operand at an index for floats. */
    public static boolean isFloat(Opcode opcode, int index) {
        List<OpcodeInfo.OperandInfo> declared = opcode.info().operands();
        int typeIndex = index < declared.size() ? declared.get(index).typeIndex() : -1;
        return typeIndex >= 0 && (opcode.floatTypes() >> typeIndex & 1) != 0;
    }

    /** Whether the instruction computes with its operand at an index as {@code bf16}. */
    public static boolean isBfloat(Instr instr, int index) {
        return instr.function().release().hasKinds()
                && isFloat(instr.opcode(), index)
                && instr.operand(index).isVirtualReg()
                && of(instr.reg(index)).kind() == Kind.BFLOAT;
    }

    /** Whether one value can have both types' kinds: {@code s32} goes with any. */
    public static boolean agree(LLT first, LLT second) {
        return first.kind() == second.kind() || !isDefinite(first) || !isDefinite(second);
    }

    private static boolean isDefinite(LLT type) {
        return type.kind() != Kind.NONE && type.kind() != Kind.ANY;
    }

    /** Returns the earlier operand with whose kind that of the operand at an index must agree, or -1. */
    public static int partnerOf(Instr instr, int index) {
        if (index == 0
                || index >= instr.explicitCount()
                || !instr.operand(index).isVirtualReg()) {
            return -1;
        }
        int partner =
                switch (instr.generic()) {
                    case COPY, G_PHI, G_SHUFFLE_VECTOR -> 0;
                    case G_BUILD_VECTOR -> index == 1 ? 0 : 1;
                    case G_MERGE_VALUES, G_CONCAT_VECTORS, G_BUILD_VECTOR_TRUNC -> 1;
                    case G_UNMERGE_VALUES -> index < instr.defCount() ? 0 : index;
                    // A target's own opcodes mix kinds under one type index, as a conversion does.
                    case OTHER -> index;
                    default -> firstOfSameType(instr.info().operands(), index);
                };
        return partner < index && instr.operand(partner).isVirtualReg() ? partner : -1;
    }

    private static int firstOfSameType(List<OpcodeInfo.OperandInfo> declared, int index) {
        int typeIndex = index < declared.size() ? declared.get(index).typeIndex() : -1;
        int first = 0;
        while (typeIndex >= 0 && declared.get(first).typeIndex() != typeIndex) {
            first++;
        }
        return typeIndex < 0 ? index : first;
    }

    /** After a pass: gives each register a kind, and makes the kinds fit where the pass joined values by size alone. */
    public static void settle(MachineFunction function) {
        if (!function.release().hasKinds()) {
            return;
        }
        for (Block block : function.flowOrder()) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                settle(instr);
            }
        }
    }

    private static void settle(Instr instr) {
        for (int index = 0; index < instr.explicitCount(); index++) {
            if (instr.operand(index).isVirtualReg()) {
                LLT type = of(instr.reg(index));
                int partner = partnerOf(instr, index);
                if (partner >= 0 && !agree(type, of(instr.reg(partner)))) {
                    reconcile(instr, index, of(instr.reg(partner)).kind());
                }
            }
        }
        if (instr.is(Generic.G_BITCAST) && of(instr.reg(0)) == of(instr.reg(1))) {
            instr.setOpcode(Generic.COPY);
        }
    }

    // Taking a kind away changes no meaning, except that of bf16, which would turn into a half.
    private static void reconcile(Instr instr, int index, Kind wanted) {
        Reg reg = instr.reg(index);
        Reg loser = of(reg).kind() == Kind.BFLOAT || (wanted == Kind.INTEGER && of(reg).kind() == Kind.FLOAT)
                ? instr.reg(partnerOf(instr, index))
                : reg;
        loser.setType(loser.type().withKind(Kind.ANY));
    }
}
