package dev.gisel.legalizer.internal.action;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Fewer and more elements for the opcodes that work on each element by itself. */
final class Lanewise {
    private static final String OPCODES = """
            IMPLICIT_DEF FREEZE CONSTANT_FOLD_BARRIER SELECT ANYEXT ZEXT SEXT TRUNC SEXT_INREG \
            INTTOPTR PTRTOINT ADDRSPACE_CAST PTR_ADD PTRMASK \
            ADD SUB MUL UMULH SMULH UDIV SDIV UREM SREM UDIVREM SDIVREM AND OR XOR ABS ABDS ABDU SMIN SMAX UMIN UMAX \
            UAVGFLOOR UAVGCEIL SAVGFLOOR SAVGCEIL UADDO USUBO SADDO SSUBO UADDE USUBE SADDE SSUBE UMULO SMULO \
            UADDSAT USUBSAT SADDSAT SSUBSAT USHLSAT SSHLSAT SHL LSHR ASHR FSHL FSHR ROTL ROTR UBFX SBFX \
            CTLZ CTLZ_ZERO_UNDEF CTTZ CTTZ_ZERO_UNDEF CTLS CTPOP BSWAP BITREVERSE ICMP FCMP SCMP UCMP IS_FPCLASS \
            FADD FSUB FMUL FDIV FREM FMA FMAD FNEG FABS FCOPYSIGN FCANONICALIZE FSQRT FLDEXP FFREXP FMODF \
            FPOW FPOWI FEXP FEXP2 FEXP10 FLOG FLOG2 FLOG10 FSIN FCOS FSINCOS FTAN FASIN FACOS FATAN FATAN2 \
            FSINH FCOSH FTANH FMINNUM FMAXNUM FMINNUM_IEEE FMAXNUM_IEEE FMINIMUM FMAXIMUM FMINIMUMNUM FMAXIMUMNUM \
            FCEIL FFLOOR FRINT FNEARBYINT INTRINSIC_TRUNC INTRINSIC_ROUND INTRINSIC_ROUNDEVEN \
            INTRINSIC_LRINT INTRINSIC_LLRINT LROUND LLROUND INTRINSIC_FPTRUNC_ROUND \
            FPEXT FPTRUNC FPTOSI FPTOUI FPTOSI_SAT FPTOUI_SAT SITOFP UITOFP \
            STRICT_FADD STRICT_FSUB STRICT_FMUL STRICT_FDIV STRICT_FREM STRICT_FMA STRICT_FSQRT STRICT_FLDEXP""";

    private Lanewise() {}

    static void define(ActionTable actions) {
        String[] names = OPCODES.split(" ", -1);
        Generic[] opcodes = new Generic[names.length];
        for (int index = 0; index < names.length; index++) {
            opcodes[index] = Generic.valueOf("G_" + names[index]);
        }
        actions.fewerElements(Lanewise::split, opcodes).moreElements(Lanewise::pad, opcodes);
    }

    /** Does the operation on pieces of the type's length. An operand that is no vector goes to each piece. */
    static void split(Rewriter b, Instr instr, int typeIndex, LLT type) {
        requireOneLength(instr);
        int length = instr.type(0).count();
        int step = type.count();
        Refusal.unless(step < length, "its result has no more elements than that");
        int defs = instr.defCount();
        int operands = instr.explicitCount();
        List<List<Reg>> pieces = new ArrayList<>(operands);
        for (int index = 0; index < operands; index++) {
            boolean isSplit = index >= defs && isVector(instr.operand(index));
            pieces.add(isSplit ? Parts.splitVector(b, instr.reg(index), step) : new ArrayList<>());
        }
        for (int piece = 0; piece * step < length; piece++) {
            List<LLT> results = new ArrayList<>(defs);
            for (int index = 0; index < defs; index++) {
                results.add(Kinds.of(instr, index).withCount(Math.min(step, length - piece * step)));
            }
            List<Operand> sources = new ArrayList<>(operands - defs);
            for (int index = defs; index < operands; index++) {
                Operand source = instr.operand(index);
                sources.add(isVector(source) ? Operand.use(pieces.get(index).get(piece)) : plainCopy(source));
            }
            Instr made = b.build(instr.opcode(), results, sources, instr.flags());
            for (int index = 0; index < defs; index++) {
                pieces.get(index).add(made.reg(index));
            }
        }
        for (int index = 0; index < defs; index++) {
            Parts.join(b, instr.reg(index), pieces.get(index));
        }
        instr.erase();
    }

    private static void requireOneLength(Instr instr) {
        for (int index = 1; index < instr.explicitCount(); index++) {
            boolean hasLanes = index < instr.defCount() || isVector(instr.operand(index));
            Refusal.unless(
                    !hasLanes || instr.type(index).count() == instr.type(0).count(), "its operands differ in length");
        }
    }

    static void pad(Rewriter b, Instr instr, int typeIndex, LLT type) {
        requireOneLength(instr);
        int defs = instr.defCount();
        for (int index = defs; index < instr.explicitCount(); index++) {
            if (isVector(instr.operand(index))) {
                b.padSource(instr, index, Kinds.of(instr, index).withCount(type.count()));
            }
        }
        for (int index = 0; index < defs; index++) {
            b.padResult(instr, index, Kinds.of(instr, index).withCount(type.count()));
        }
        instr.changed();
    }

    private static boolean isVector(Operand operand) {
        return operand.isReg() && operand.reg().type().isVector();
    }

    private static Operand plainCopy(Operand operand) {
        return operand.isReg() ? Operand.use(operand.reg()) : operand.copy();
    }
}
