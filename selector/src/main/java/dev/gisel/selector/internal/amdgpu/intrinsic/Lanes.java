package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;
import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_32;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;

/** Intrinsics that move values between the lanes of a wave. */
final class Lanes implements Family {
    private static final Argument NEXT = Argument.NEXT;
    private static final Argument FETCHES_INACTIVE = Argument.modifier(1, 0, Source.LOW_FROM_HIGH);
    private static final Argument ZEROES_OUT_OF_BOUNDS = Argument.modifier(1, 1, Source.LOW_FROM_HIGH);
    private static final Argument AS_BIT = (call, value) -> call.draft().imm(value.imm() & 1);
    private static final int DPP8_MARKER = 0xE9;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        String vector = "V_" + CallRow.spelled(name) + "_B32";
        Argument old = Argument.named("old");
        switch (name) {
            case "readfirstlane" ->
                CallRow.of(rows, vector)
                        .beyondLlvm(instr -> Banks.of(instr.reg(2)) == SGPR)
                        .takes();
            case "readlane" -> CallRow.of(rows, vector).takes();
            case "permlane64" -> CallRow.onAnyGpu(rows, vector).takes();
            case "writelane" -> {
                rows.row("write-lane-over-one-bus")
                        .needs(gpu.generation() < 10, "a GPU before GFX10")
                        .size(0, 32)
                        .emit(Lanes::writeLane);
                CallRow.of(rows, vector).takes(NEXT, NEXT, Argument.OLD);
            }
            case "permlane16", "permlanex16" ->
                CallRow.of(rows, vector).takes(Argument.OLD, NEXT, NEXT, NEXT, FETCHES_INACTIVE, ZEROES_OUT_OF_BOUNDS);
            case "permlane16.var", "permlanex16.var" ->
                CallRow.of(rows, vector).takes(Argument.OLD, NEXT, NEXT, FETCHES_INACTIVE, ZEROES_OUT_OF_BOUNDS);
            case "permlane16.swap", "permlane32.swap" ->
                CallRow.of(rows, vector).needs(name.replace('.', '-')).takes(Argument.OLD, NEXT, AS_BIT);
            case "permlane.bcast", "permlane.up", "permlane.down", "permlane.xor", "permlane.idx.gen" ->
                CallRow.of(rows, vector).needs("gfx1250-insts").takes();
            case "mov.dpp", "update.dpp" -> {
                Argument first = name.equals("mov.dpp") ? old.and(NEXT) : old;
                CallRow.of(rows, "V_MOV_B32_dpp").needs("dpp").takes(first);
                CallRow.of(rows, "V_MOV_B64_DPP_PSEUDO").needs("dpp").takes(first);
            }
            case "mov.dpp8" ->
                CallRow.of(rows, "V_MOV_B32_dpp8_gfx" + gpu.generation())
                        .then(call -> call.draft().imm(DPP8_MARKER))
                        .takes(old.and(NEXT));
            case "wave.shuffle" -> {
                rows.row("shuffle-by-permute")
                        .needs(
                                gpu.generation() >= 8
                                        && (gpu.generation() < 10 || gpu.generation() >= 12 || gpu.isWave32()),
                                "a permute across the whole wave")
                        .size(0, 32)
                        .emit(Lanes::shuffle);
                rows.row("shuffle-by-halves")
                        .needs(gpu.generation() == 11, "GFX11")
                        .size(0, 32)
                        .emit(Lanes::shuffleHalves);
            }
            default -> {
                if (name.startsWith("wave.reduce.")) {
                    reduce(rows, name);
                }
            }
        }
    }

    private static void reduce(PatternRows rows, String name) {
        String operation = name.substring("wave.reduce.".length());
        for (int bits = 32; bits <= 64; bits *= 2) {
            String kind =
                    switch (operation) {
                        case "and", "or", "xor" -> "B";
                        case "add", "sub" -> bits == 64 ? "U" : "I";
                        case "min", "max" -> "I";
                        default -> operation.startsWith("f") ? "F" : "U";
                    };
            CallRow.of(rows, CallRow.spelled(name) + "_PSEUDO_" + kind + bits).takes();
        }
    }

    /** One of the value and the lane must be an inline constant, or else the lane goes through m0. */
    private static void writeLane(Instr instr, InstrWriter out) {
        Gpu gpu = Gpu.of(instr);
        Bits value = Values.constant(instr.reg(2));
        Bits lane = Values.constant(instr.reg(3));
        Draft draft = out.plain(Opcodes.get("V_WRITELANE_B32")).def(instr.reg(0));
        if (lane != null) {
            draft.use(instr.reg(2)).imm(lane.asSigned() & (gpu.waveSize() - 1));
        } else if (value != null && InlineConstants.fits(gpu, value)) {
            draft.imm(value.asSigned()).use(instr.reg(3));
        } else {
            out.copy(Registers.M0, out.constrain(instr.reg(3), RegClasses.get("sreg_32_xm0")));
            draft.use(instr.reg(2)).use(Registers.M0);
        }
        draft.use(instr.reg(4)).emit();
    }

    /** A permute stays within 32 lanes, so each lane reads both halves of the wave and picks one. */
    private static void shuffleHalves(Instr instr, InstrWriter out) {
        Reg undefined = out.plain(IMPLICIT_DEF).def(SREG_32).result();
        Reg spareMask =
                out.plain(IMPLICIT_DEF).def(Gpu.of(instr).waveMaskClass()).result();
        Reg value = inAllLanes(out, instr.reg(2), undefined, spareMask);
        Reg address = inAllLanes(out, byteAddress(out, instr.reg(3)), undefined, spareMask);
        Reg lane = instr.function().corrects(Correction.WAVE_SHUFFLE) ? instr.reg(3) : address;
        Reg near = start(out, "DS_BPERMUTE_B32").use(address).use(value).result();
        Reg swapped = start(out, "V_PERMLANE64_B32").use(value).result();
        Reg far = start(out, "DS_BPERMUTE_B32").use(address).use(swapped).result();
        Reg farInAllLanes = start(out, "STRICT_WWM").use(far).result();
        Reg ownHalf = start(out, "V_MBCNT_LO_U32_B32_e64").imm(-1).imm(0).result();
        Reg distance = start(out, "V_XOR_B32_e64").use(ownHalf).use(lane).result();
        Reg crosses = start(out, "V_AND_B32_e64").use(distance).imm(32).result();
        Reg stays = out.plain(Opcodes.get("V_CMP_EQ_U32_e64"))
                .def(Gpu.of(instr).waveMaskClass())
                .use(crosses)
                .imm(0)
                .result();
        out.plain(Opcodes.get("V_CNDMASK_B32_e64"))
                .def(instr.reg(0))
                .set("src0", farInAllLanes)
                .set("src1", near)
                .set("src2", stays)
                .emit();
    }

    private static Reg inAllLanes(InstrWriter out, Reg value, Reg inactive, Reg spareMask) {
        return start(out, "V_SET_INACTIVE_B32")
                .imm(0)
                .use(value)
                .imm(0)
                .use(inactive)
                .use(spareMask)
                .result();
    }

    private static Reg byteAddress(InstrWriter out, Reg lane) {
        return start(out, "V_LSHLREV_B32_e64").imm(2).use(lane).result();
    }

    private static Draft start(InstrWriter out, String opcode) {
        return out.plain(Opcodes.get(opcode)).def(VGPR_32);
    }

    private static void shuffle(Instr instr, InstrWriter out) {
        Reg address = byteAddress(out, instr.reg(3));
        out.plain(Opcodes.get("DS_BPERMUTE_B32"))
                .def(instr.reg(0))
                .use(address)
                .use(instr.reg(2))
                .emit();
    }
}
