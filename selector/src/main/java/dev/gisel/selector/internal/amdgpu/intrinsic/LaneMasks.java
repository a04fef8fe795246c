package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import dev.gisel.selector.internal.amdgpu.ValueKinds;
import dev.gisel.selector.internal.amdgpu.Variants;
import java.util.List;

/** Intrinsics that make or read a mask of lanes: ballots, compares, and the ends of divergent control flow. */
final class LaneMasks implements Family {
    private static final List<String> FLOAT_RELATIONS =
            List.of("F", "EQ", "GT", "GE", "LT", "LE", "LG", "O", "U", "NLG", "NLE", "NLT", "NGE", "NGT", "NEQ", "TRU");

    /** Bounds the search through a long chain of ands. */
    private static final int MAX_DEPTH = 16;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        switch (name) {
            case "ballot" ->
                rows.row("ballot")
                        .bank(0, SGPR)
                        .type(0, S32, S64)
                        .beyondLlvm(instr -> instr.type(0).size() < gpu.waveSize())
                        .emit(LaneMasks::ballot);
            case "icmp", "fcmp" ->
                rows.row("compare-lanes")
                        .bank(0, SGPR)
                        .type(0, S32, S64)
                        .beyondLlvm(instr -> instr.type(0).size() != gpu.waveSize())
                        .match(instr -> compare(instr, name.equals("fcmp")));
            case "inverse.ballot" ->
                CallRow.of(rows, "S_INVERSE_BALLOT_U" + gpu.waveSize())
                        .size(2, gpu.waveSize())
                        .takes();
            case "wqm.vote" -> CallRow.of(rows, "S_WQM_B" + gpu.waveSize()).takes();
            case "ps.live" -> CallRow.of(rows, "SI_PS_LIVE").takes();
            case "live.mask" -> CallRow.of(rows, "SI_LIVE_MASK").takes();
            case "kill" -> CallRow.of(rows, "SI_KILL_I1_PSEUDO").takes();
            case "wqm.demote" -> CallRow.of(rows, "SI_DEMOTE_I1").takes();
            case "init.exec" -> CallRow.of(rows, "SI_INIT_EXEC").takes();
            case "init.exec.from.input" ->
                CallRow.of(rows, "SI_INIT_EXEC_FROM_INPUT").takes();
            case "init.whole.wave" ->
                CallRow.of(rows, "SI_INIT_WHOLE_WAVE")
                        .then(call -> FunctionInfo.of(
                                        call.draft().writer().root().function())
                                .set("hasInitWholeWave", Yaml.plain(true)))
                        .takes();
            case "if.break" ->
                rows.row("add-leaving-lanes").emit((instr, out) -> {
                    Draft draft = out.plain(Opcodes.get("SI_IF_BREAK"));
                    draft.def(instr.reg(0)).use(instr.reg(2)).use(instr.reg(3)).emitUnconstrained();
                    for (Reg mask : List.of(instr.reg(0), instr.reg(2), instr.reg(3))) {
                        mask.setRegClass(gpu.waveMaskClass());
                    }
                });
            case "end.cf" ->
                rows.row("rejoin-lanes").emit((instr, out) -> {
                    out.plain(Opcodes.get("SI_END_CF")).use(instr.reg(1)).emitUnconstrained();
                    if (instr.reg(1).regClass() == null) {
                        instr.reg(1).setRegClass(gpu.waveMaskClass());
                    }
                });
            default -> {}
        }
    }

    private static void ballot(Instr instr, InstrWriter out) {
        Gpu gpu = Gpu.of(instr);
        Reg condition = instr.reg(2);
        Reg mask = maskFor(out);
        Bits constant = Values.constant(condition);
        if (constant != null && constant.isZero()) {
            out.plain(gpu.laneMaskOpcode("S_MOV")).def(mask).imm(0).emitUnconstrained();
        } else if (constant != null || isOffInInactiveLanes(condition, instr.block(), MAX_DEPTH)) {
            out.copy(mask, constant == null ? condition : gpu.exec());
        } else {
            out.plain(gpu.laneMaskOpcode("S_AND"))
                    .def(mask)
                    .use(condition)
                    .use(gpu.exec())
                    .deadImplicitDefs()
                    .emit();
        }
        out.constrain(mask, gpu.boolClass());
        resize(out, mask);
    }

    /** Returns the root's result if that is as wide as the wave, else a register that {@link #resize} takes it from. */
    private static Reg maskFor(InstrWriter out) {
        Gpu gpu = Gpu.of(out.root());
        Reg result = out.root().reg(0);
        return result.type().size() == gpu.waveSize() ? result : out.newReg(gpu.boolClass());
    }

    private static void resize(InstrWriter out, Reg mask) {
        Reg result = out.root().reg(0);
        if (mask != result && result.type() == S32) {
            out.copy(out.constrain(result), mask, SUB0);
        } else if (mask != result) {
            Reg zero = out.plain(Opcodes.get("S_MOV_B32")).def(SREG_32).imm(0).result();
            out.constrain(out.sequence(result, List.of(mask, zero), List.of(SUB0, SUB1)));
        }
    }

    /** A vector compare clears the bits of the lanes that are not active, and in one block those stay the same. */
    private static boolean isOffInInactiveLanes(Reg mask, Block block, int depth) {
        Instr def = mask.def();
        if (def == null || def.block() != block || depth == 0) {
            return false;
        }
        return switch (def.generic()) {
            case G_ICMP, G_FCMP -> def.operand(1).comparison() != Comparison.F_TRUE;
            case COPY ->
                def.reg(0).bank() == VCC
                        && def.reg(1).bank() == SGPR
                        && (!isTrue(def.reg(1)) || !def.function().corrects(Correction.BALLOT_INACTIVE_LANES));
            case G_AND ->
                isOffInInactiveLanes(def.reg(1), block, depth / 2)
                        || isOffInInactiveLanes(def.reg(2), block, depth / 2);
            default ->
                def.is(AmdgpuOp.G_AMDGPU_COPY_VCC_SCC)
                        && def.function().release().isAtLeast(Release.LLVM_23);
        };
    }

    /** Such a lane mask is made without a compare, and has all its bits set. */
    private static boolean isTrue(Reg condition) {
        Bits constant = Values.constant(condition);
        return constant != null && !constant.isZero();
    }

    private static Match compare(Instr instr, boolean ofFloats) {
        Gpu gpu = Gpu.of(instr);
        Comparison comparison = Comparison.ofCode(instr.imm(4));
        if (comparison == null || comparison.isFloat() != ofFloats) {
            return Match.yes(out -> resize(
                    out, out.constrain(out.plain(IMPLICIT_DEF).def(maskFor(out)).result(), gpu.boolClass())));
        }
        if (ofFloats && ValueKinds.isBfloat(instr.reg(2))) {
            return Match.no("floats other than bf16");
        }
        if (comparison == Comparison.F_ONE && !instr.function().corrects(Correction.ORDERED_NOT_EQUAL)) {
            comparison = Comparison.F_UNE;
        }
        String name = comparison.name();
        String relation = ofFloats
                ? FLOAT_RELATIONS.get(comparison.code()) + "_F"
                : name.substring(name.length() - 2) + (comparison.isSigned() ? "_I" : "_U");
        Opcode opcode = Variants.find(gpu, "V_CMP_" + relation + instr.type(2).size());
        if (opcode == null) {
            return Match.no("a GPU that compares " + instr.type(2));
        }
        return Match.yes(out -> {
            Draft draft = out.plain(opcode).def(out.constrain(maskFor(out), gpu.boolClass()));
            for (int n = 0; n < 2; n++) {
                Source source = ofFloats ? Source.ofFloat(instr.reg(2 + n)) : Source.plain(instr.reg(2 + n));
                source.into(draft, n);
            }
            resize(out, draft.result());
        });
    }
}
