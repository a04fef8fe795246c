package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.legalizer.internal.rule.Conditions.sizeIs;
import static dev.gisel.legalizer.internal.rule.TypeMath.roundUp;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intrinsics that move values between lanes, a dword at a time, and the sparse matrix products. */
final class LaneOperations {
    private static final int DPP_CONTROL = 4;
    private static final int FIRST_ROW_BROADCAST = 0x150;
    private static final int LAST_ROW_BROADCAST = 0x15f;

    private LaneOperations() {}

    static void define(RuleTable rules, Gpu gpu) {
        // The operands that have the value's type; the others choose lanes.
        move(rules, List.of(2), "readfirstlane", "readlane", "permlane64", "mov.dpp8");
        move(rules, List.of(2, 3), "permlane16", "permlanex16", "set.inactive", "set.inactive.chain.arg");
        move(rules, List.of(2, 4), "writelane");
        if (Revision.WIDE_PERMUTATIONS.isIn(gpu.release())) {
            move(rules, List.of(2), "permlane.bcast", "permlane.up", "permlane.down", "permlane.xor");
        }
        rules.ofIntrinsics(Intrinsics.PREFIX + "update.dpp")
                .legalIf("one-register", sizeIs(0, 32))
                .legalIf(
                        "one-pair",
                        sizeIs(0, 64)
                                .and(Condition.of(
                                        "the GPU moves pairs in this pattern",
                                        query -> movesPairs(gpu, query.instr()))))
                .custom("in-registers", (b, call) -> resize(b, call, List.of(2, 3), movesPairs(gpu, call) ? 64 : 32));

        rules.ofIntrinsicsStartingWith(Intrinsics.PREFIX + "swmmac.")
                .custom("index-fills-registers", LaneOperations::extendSparseIndex);
    }

    private static void move(RuleTable rules, List<Integer> values, String... names) {
        for (String name : names) {
            rules.ofIntrinsics(Intrinsics.PREFIX + name)
                    .legalIf("one-register", sizeIs(0, 32))
                    .custom("in-registers", (b, call) -> resize(b, call, values, 32));
        }
    }

    private static boolean movesPairs(Gpu gpu, @Nullable Instr call) {
        return call != null
                && gpu.has("dpp-64bit")
                && call.type(0).size() % 64 == 0
                && call.imm(DPP_CONTROL) >= FIRST_ROW_BROADCAST
                && call.imm(DPP_CONTROL) <= LAST_ROW_BROADCAST;
    }

    private static void resize(Rewriter b, Instr call, List<Integer> values, int bits) {
        if (b.isFloat(Kinds.of(call, 0))) {
            LLT integer = Types.integer(LLT.scalar(call.type(0).size()));
            for (int index : values) {
                b.bitcastSource(call, index, integer);
            }
            b.bitcastResult(call, 0, integer);
            b.before(call);
        }
        Reg result = call.reg(0);
        LLT type = Kinds.of(result);
        boolean extend = type.size() % 32 != 0;
        boolean keepsElements =
                type.isVector() && (type.elementSize() == 16 || type.elementSize() == 32 || type.elementSize() == bits);
        LLT part = extend
                ? LLT.scalar(roundUp(type.size(), 32))
                : keepsElements ? type.withCount(bits / type.elementSize()) : LLT.scalar(bits);
        List<List<Reg>> pieces = new ArrayList<>();
        for (int index : values) {
            Reg value = call.reg(index);
            pieces.add(extend ? List.of(b.anyext(part, b.asScalar(value))) : Parts.unmergeOrOnly(b, part, value));
        }
        List<Reg> moved = new ArrayList<>();
        for (int piece = 0; piece < pieces.get(0).size(); piece++) {
            Instr copy = b.detached(call.opcode()).addDef(b.regFor(part));
            for (int index = 1; index < call.operandCount(); index++) {
                int value = values.indexOf(index);
                copy.add(
                        value < 0
                                ? call.operand(index).copy()
                                : Operand.use(pieces.get(value).get(piece)));
            }
            moved.add(b.insert(copy).reg(0));
        }
        if (!type.isVector() || (keepsElements && !extend)) {
            b.emit(extend ? G_TRUNC : mergeOpcode(type, part), Flags.NONE, result, moved);
        } else {
            LLT whole = LLT.scalar(type.size());
            Reg joined = extend ? b.trunc(whole, moved.get(0)) : b.merge(whole, moved);
            b.bitcast(result, joined);
        }
        call.erase();
    }

    private static Generic mergeOpcode(LLT whole, LLT part) {
        return part.isVector() ? G_CONCAT_VECTORS : whole.isVector() ? G_BUILD_VECTOR : G_MERGE_VALUES;
    }

    private static void extendSparseIndex(Rewriter b, Instr call) {
        int index = call.explicitCount() - 1;
        while (!call.operand(index).isReg()) {
            index--;
        }
        LLT wanted = call.intrinsicName().contains("x128.") ? S64 : S32;
        if (call.type(index) != wanted) {
            call.setReg(index, b.extOrTrunc(G_ANYEXT, wanted, b.asScalar(call.reg(index))));
        }
    }
}
