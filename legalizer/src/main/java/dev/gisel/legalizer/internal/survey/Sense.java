package dev.gisel.legalizer.internal.survey;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.rewrite.internal.match.Query;
import java.util.regex.Pattern;

/** Tells the types that mean something for an opcode from those that the verifier merely lets pass. */
public final class Sense {
    /** These move bits, whatever they mean, between types of any shape. */
    private static final Pattern MOVES = Pattern.compile(
            "G_(IMPLICIT_DEF|FREEZE|CONSTANT|PHI|SELECT|BITCAST|(UN)?MERGE_VALUES|BUILD_VECTOR|CONCAT_VECTORS|SHUFFLE_VECTOR|(EXTRACT|INSERT)(_VECTOR_ELT)?|LOAD|STORE)");

    private static final Pattern ON_POINTERS =
            Pattern.compile("G_(ICMP|PTR.*|INTTOPTR|ADDRSPACE_CAST|.*STACK.*|.EXTLOAD|ATOMIC.*|PREFETCH)");
    private static final Pattern WITH_FLAG =
            Pattern.compile("G_([US](ADD|SUB|MUL)[OE]|SELECT|ATOMIC_CMPXCHG_WITH_SUCCESS)");
    private static final Pattern GIVES_FLAG = Pattern.compile("G_(.CMP|IS_FPCLASS)(?<![SU]CMP)");
    private static final Pattern FROM_FLOAT = Pattern.compile(
            "G_(FPTO.I.*|FCMP|IS_FPCLASS|.*LRINT|L?LROUND|FPEXT|FPTRUNC|FCOPYSIGN|INTRINSIC_FPTRUNC_ROUND)");
    private static final Pattern TO_FLOAT = Pattern.compile(
            "G_(F(?!SH[LR]|REEZE|PTO|CMP|ENCE).*|STRICT_.*|.ITOFP|INTRINSIC_(TRUNC|ROUND.*|FPTRUNC_ROUND)|VECREDUCE_(SEQ_)?F.*)");

    private Sense() {}

    public static boolean makesSense(Query query) {
        String name = query.opcode().name();
        int last = query.typeCount() - 1;
        boolean moves = MOVES.matcher(name).matches();
        boolean accesses = query.opcode().info().is(OpcodeInfo.Trait.MAY_LOAD)
                || query.opcode().info().is(OpcodeInfo.Trait.MAY_STORE);
        if (name.startsWith("G_MEM")
                || (accesses && last > 0 && !query.type(last).isPointer())) {
            return false;
        }
        boolean anyShape = moves || accesses || name.startsWith("G_VECREDUCE");
        boolean takesPointers = moves || ON_POINTERS.matcher(name).matches();
        for (int index = 0; index <= last; index++) {
            LLT type = query.type(index);
            if ((!anyShape && type.count() != query.type(0).count()) || (type.isPointer() && !takesPointers)) {
                return false;
            }
        }
        return (!WITH_FLAG.matcher(name).matches() || query.type(1).element() == S1)
                && (!GIVES_FLAG.matcher(name).matches() || query.type(0).element() == S1)
                && (!FROM_FLOAT.matcher(name).matches() || isFloat(query.type(1)))
                && (!TO_FLOAT.matcher(name).matches() || isFloat(query.type(0)))
                && hasOwnElements(query);
    }

    private static boolean hasOwnElements(Query query) {
        return switch (query.opcode()) {
            case G_CONCAT_VECTORS, G_INSERT_VECTOR_ELT, G_EXTRACT_VECTOR_ELT ->
                query.type(0).element() == query.type(1).element();
            default -> true;
        };
    }

    private static boolean isFloat(LLT type) {
        return type.element() == S16 || type.element() == S32 || type.element() == S64;
    }
}
