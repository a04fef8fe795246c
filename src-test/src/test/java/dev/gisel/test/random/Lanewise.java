package dev.gisel.test.random;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.F_OEQ;
import static dev.gisel.gmir.internal.ir.Comparison.F_UNE;
import static dev.gisel.gmir.internal.ir.Comparison.SLE;
import static dev.gisel.legalizer.internal.rule.Conditions.types;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Draws the operations that work on each element by itself, from their signatures. */
final class Lanewise {
    /**
     * Results, operands and opcodes. The letters: i and j integers, w wider than i, d of at most 64 bits, y of whole
     * halfwords, k a count of i's bits; b a boolean; f and g floats, h a narrower float than e; p a pointer, o an
     * offset for p; v any type. Capitals are immediates.
     */
    private static final String SIGNATURES = """
            i=ii ADD SUB MUL AND OR XOR SMIN SMAX UMIN UMAX UADDSAT USUBSAT SADDSAT SSUBSAT
            i=ii ABDS ABDU UAVGFLOOR UAVGCEIL SAVGFLOOR SAVGCEIL UMULH SMULH
            d=dd UDIV SDIV UREM SREM
            dd=dd UDIVREM SDIVREM
            i=ik SHL LSHR ASHR USHLSAT SSHLSAT ROTL ROTR
            i=iik FSHL FSHR
            i=i ABS BITREVERSE
            y=y BSWAP
            k=i CTLZ CTTZ CTPOP CTLZ_ZERO_UNDEF CTTZ_ZERO_UNDEF
            w=wW SEXT_INREG
            ib=ii UADDO USUBO SADDO SSUBO UMULO SMULO
            ib=iib UADDE USUBE SADDE SSUBE
            b=Ivv ICMP
            w=jj SCMP UCMP
            b=Fff FCMP
            b=fC IS_FPCLASS
            f=f FABS FNEG FCANONICALIZE FCEIL FFLOOR FRINT FNEARBYINT FSQRT FSIN FCOS
            f=f INTRINSIC_ROUND INTRINSIC_ROUNDEVEN INTRINSIC_TRUNC
            h=h FEXP FEXP2 FEXP10 FLOG FLOG2 FLOG10
            h=hh FPOW
            h=hd FPOWI
            f=ff FADD FSUB FMUL FDIV FREM STRICT_FADD STRICT_FSUB STRICT_FMUL
            f=ff FMINNUM FMAXNUM FMINNUM_IEEE FMAXNUM_IEEE FMINIMUM FMAXIMUM FMINIMUMNUM FMAXIMUMNUM
            f=fg FCOPYSIGN
            f=fff FMA FMAD STRICT_FMA
            f=fd FLDEXP STRICT_FLDEXP
            fd=f FFREXP
            i=f FPTOSI FPTOUI FPTOSI_SAT FPTOUI_SAT LROUND INTRINSIC_LLRINT
            f=d SITOFP UITOFP
            e=h FPEXT
            h=e FPTRUNC
            w=i ANYEXT ZEXT SEXT
            i=w TRUNC
            v=bvv SELECT
            v=v FREEZE
            v= IMPLICIT_DEF
            p=po PTR_ADD PTRMASK
            p=i INTTOPTR
            i=p PTRTOINT""";

    private Lanewise() {}

    static void addTo(Map<String, Shape> shapes) {
        for (String row : SIGNATURES.lines().toList()) {
            List<String> words = List.of(row.split(" ", -1));
            for (String name : words.subList(1, words.size())) {
                shapes.put("G_" + name, (draft, opcode) -> draw(draft, opcode, words.get(0)));
            }
        }
    }

    private static void draw(Draft draft, String opcode, String signature) {
        Map<Character, LLT> types = types(draft, draft.count());
        int equals = signature.indexOf('=');
        List<Object> operands = new ArrayList<>();
        for (char letter : signature.substring(equals + 1).toCharArray()) {
            operands.add(
                    switch (letter) {
                        case 'W' -> draft.between(1, types.get('w').elementSize() - 1);
                        case 'C' -> draft.between(0, 1023);
                        case 'I' -> Comparison.ofCode(draft.between(EQ.code(), SLE.code()));
                        case 'F' -> Comparison.ofCode(draft.between(F_OEQ.code(), F_UNE.code()));
                        default -> draft.operand(types.get(letter));
                    });
        }
        List<LLT> results = signature
                .substring(0, equals)
                .chars()
                .mapToObj(letter -> types.get((char) letter))
                .toList();
        draft.emit(results, opcode + " " + Draft.list(operands)).forEach(draft::output);
    }

    private static Map<Character, LLT> types(Draft draft, int count) {
        LLT integer = draft.integer(count);
        LLT pointer = draft.pointer(count);
        LLT narrowFloat = integer.withElement(draft.pick(List.of(S16, S32)));
        Map<Character, LLT> types = new HashMap<>();
        types.put('i', integer);
        types.put('j', draft.integer(count));
        types.put('w', integer.withElementSize(integer.elementSize() + draft.pick(List.of(1, 8, 16, 24, 32, 64))));
        types.put('d', integer.withElementSize(Math.min(64, integer.elementSize())));
        types.put('y', integer.withElementSize((integer.elementSize() + 15) / 16 * 16));
        types.put('k', draft.oneIn(2) ? integer : integer.withElement(S32));
        types.put('b', integer.withElement(S1));
        types.put('f', draft.floating(count));
        types.put('g', draft.floating(count));
        types.put('h', narrowFloat);
        types.put('e', narrowFloat.withElementSize(draft.oneIn(2) ? 64 : 2 * narrowFloat.elementSize()));
        types.put('p', pointer);
        types.put('o', pointer.withElementSize(pointer.elementSize()));
        types.put('v', draft.anyType(count));
        return types;
    }
}
