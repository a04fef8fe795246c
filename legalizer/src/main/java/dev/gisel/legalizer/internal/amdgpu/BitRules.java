package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBH_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBL_B32;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLS;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_FSHL;
import static dev.gisel.gmir.internal.ir.Generic.G_FSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_ROTL;
import static dev.gisel.gmir.internal.ir.Generic.G_ROTR;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_SSHLSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_USHLSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.types;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Bit counts, reversals and fields, funnel shifts, rotates and saturating shifts. */
final class BitRules {
    private static final Condition COUNTS_DWORD_OR_PAIR = types(S32, S32).or(types(S32, S64));

    private BitRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.of(G_CTPOP)
                .legalIf("native-widths", COUNTS_DWORD_OR_PAIR)
                .beyondLlvm(Correction.MORE_ARITHMETIC, scalarWiderThan(1, 128)::holds)
                .clampScalar("count-is-a-dword", 0, S32, S32)
                .widenToPow2("power-of-two", 1, 32)
                .clampScalar("source-fits-a-pair", 1, S32, S64)
                .scalarize("one-element-at-a-time", 0);
        countZeros(
                rules.of(G_CTLZ, G_CTTZ).customIf("search-and-limit", COUNTS_DWORD_OR_PAIR, BitRules::searchAndLimit));
        countZeros(rules.of(G_CTTZ_ZERO_UNDEF).legalIf("native-widths", COUNTS_DWORD_OR_PAIR));
        countZeros(rules.of(G_CTLZ_ZERO_UNDEF)
                .legalIf("native-widths", COUNTS_DWORD_OR_PAIR)
                .customIf("search-from-the-top", scalarNarrowerThan(1, 32), BitRules::searchFromTop));

        rules.of(G_CTLS)
                .customFor("search-and-limit", BitRules::countSigns, types(S32, S32))
                .scalarize("one-element-at-a-time", 0)
                .clampScalar("count-is-a-dword", 0, S32, S32)
                .widenToPow2("power-of-two", 1, 32)
                .clampScalar("source-is-a-dword", 1, S32, S32);
        rules.of(G_BITREVERSE)
                .beyondLlvm(
                        Correction.MORE_ARITHMETIC,
                        query -> query.type(0).isScalar()
                                && query.type(0).size() > 64
                                && query.type(0).size() % 64 != 0)
                .legalFor("dword-or-pair", S32, S64)
                .clampScalar("dword-to-pair", 0, S32, S64)
                .scalarize("one-element-at-a-time", 0)
                .widenToPow2("power-of-two", 0);
        boolean permutes = gpu.has("16-bit-insts");
        rules.of(G_BSWAP)
                .legalFor("dword", S32)
                .onlyIf(permutes, list -> list.legalFor("halves", S16, V2S16).exactCount("pairs-of-halves", 0, S16, 2))
                .lowerIf(
                        "by-shifts",
                        scalarNarrowerThan(0, IntegerRules.narrowest(gpu).size()))
                .widenToPow2("power-of-two", 0)
                .maxScalar("a-dword-at-a-time", 0, S32)
                .scalarize("one-element-at-a-time", 0);
        rules.of(G_UBFX, G_SBFX)
                .legalFor("dword-or-pair", types(S32, S32), types(S64, S32))
                .clampScalar("position-is-a-dword", 1, S32, S32)
                .clampScalar("dword-to-pair", 0, S32, S64)
                .widenToPow2("power-of-two", 0)
                .scalarize("one-element-at-a-time", 0);

        boolean packed = gpu.has("vop3p");
        funnel(rules.of(G_FSHR).legalFor("align-bit", types(S32, S32)), packed, true);
        funnel(rules.of(G_FSHL), packed, packed);
        rules.of(G_ROTL, G_ROTR).scalarize("one-element-at-a-time", 0).lower("by-funnel-or-shifts");
        rules.of(G_USHLSAT, G_SSHLSAT)
                .minScalar("at-least-native", 0, IntegerRules.narrowest(gpu))
                .scalarize("one-element-at-a-time", 0)
                .lower("shift-back-and-compare");
    }

    private static void countZeros(RuleList list) {
        list.scalarize("one-element-at-a-time", 0)
                .clampScalar("count-is-a-dword", 0, S32, S32)
                .beyondLlvm(
                        Correction.MORE_ARITHMETIC,
                        query -> query.type(1).size() > 64 && query.type(1).size() != 128)
                .clampScalar("source-fits-a-pair", 1, S32, S64)
                .widenToPow2("power-of-two", 1, 32);
    }

    private static void funnel(RuleList list, boolean packed, boolean inPairs) {
        list.onlyIf(packed, more -> more.lowerFor("packed-shifts", types(V2S16, V2S16)))
                .onlyIf(inPairs, more -> more.exactCount("pairs-of-halves", 0, S16, 2))
                .scalarize("one-element-at-a-time", 0)
                .lower("by-opposite-or-shifts");
    }

    /** The hardware's search gives all ones if it finds nothing. */
    private static void searchAndLimit(Rewriter b, Instr instr) {
        Reg found = b.emit(instr.is(G_CTLZ) ? G_AMDGPU_FFBH_U32 : G_AMDGPU_FFBL_B32, S32, instr.reg(1));
        b.emit(G_UMIN, instr.reg(0), found, b.constant(S32, instr.type(1).size()));
        instr.erase();
    }

    /** The hardware counts the sign too, and gives all ones if each bit is equal to it. */
    private static void countSigns(Rewriter b, Instr instr) {
        Reg found = b.intrinsic(Intrinsics.amdgcn("sffbh"), S32)
                .addUse(instr.reg(1))
                .reg(0);
        Reg limited = b.emit(G_UMIN, S32, found, b.constant(S32, 32));
        b.sub(instr.reg(0), limited, b.constant(S32, 1));
        instr.erase();
    }

    private static void searchFromTop(Rewriter b, Instr instr) {
        Reg spare = b.constant(S32, 32 - instr.type(1).size());
        Reg found = b.emit(G_AMDGPU_FFBH_U32, S32, b.shl(S32, b.anyext(S32, instr.reg(1)), spare));
        if (instr.type(0) == S32 && !b.corrects(Correction.VALID_CASTS)) {
            b.trunc(instr.reg(0), found);
        } else {
            b.extOrTrunc(G_ZEXT, instr.reg(0), found);
        }
        instr.erase();
    }
}
