package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_32;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.Emitter;
import dev.gisel.selector.internal.Rows;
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
    public void intrinsic(String name, Rows rows, Gpu gpu) {
        String vector = "V_" + Recipe.spelled(name) + "_B32";
        Argument old = Argument.named("old");
        switch (name) {
            case "readfirstlane", "readlane", "permlane64" ->
                Recipe.of(rows, vector).takes();
            case "writelane" -> {
                rows.row("write-lane-over-one-bus")
                        .needs(gpu.generation() < 10, "a GPU before GFX10")
                        .size(0, 32)
                        .emit(Lanes::writeLane);
                Recipe.of(rows, vector).takes(NEXT, NEXT, Argument.OLD);
            }
            case "permlane16", "permlanex16" ->
                Recipe.of(rows, vector).takes(Argument.OLD, NEXT, NEXT, NEXT, FETCHES_INACTIVE, ZEROES_OUT_OF_BOUNDS);
            case "permlane16.var", "permlanex16.var" ->
                Recipe.of(rows, vector).takes(Argument.OLD, NEXT, NEXT, FETCHES_INACTIVE, ZEROES_OUT_OF_BOUNDS);
            case "permlane16.swap", "permlane32.swap" ->
                Recipe.of(rows, vector).needs(name.replace('.', '-')).takes(Argument.OLD, NEXT, AS_BIT);
            case "permlane.bcast", "permlane.up", "permlane.down", "permlane.xor", "permlane.idx.gen" ->
                Recipe.of(rows, vector).needs("gfx1250-insts").takes();
            case "mov.dpp", "update.dpp" -> {
                Argument first = name.equals("mov.dpp") ? old.and(NEXT) : old;
                Recipe.of(rows, "V_MOV_B32_dpp").needs("dpp").takes(first);
                Recipe.of(rows, "V_MOV_B64_DPP_PSEUDO").needs("dpp").takes(first);
            }
            case "mov.dpp8" ->
                Recipe.of(rows, "V_MOV_B32_dpp8_gfx" + gpu.generation())
                        .then(call -> call.draft().imm(DPP8_MARKER))
                        .takes(old.and(NEXT));
            case "wave.shuffle" ->
                rows.row("shuffle-by-permute")
                        .needs(
                                gpu.generation() >= 8
                                        && (gpu.generation() < 10 || gpu.generation() >= 12 || gpu.isWave32()),
                                "a permute across the whole wave")
                        .size(0, 32)
                        .emit(Lanes::shuffle);
            default -> {
                if (name.startsWith("wave.reduce.")) {
                    reduce(rows, name);
                }
            }
        }
    }

    private static void reduce(Rows rows, String name) {
        String operation = name.substring("wave.reduce.".length());
        for (int bits = 32; bits <= 64; bits *= 2) {
            String kind =
                    switch (operation) {
                        case "and", "or", "xor" -> "B";
                        case "add", "sub" -> bits == 64 ? "U" : "I";
                        case "min", "max" -> "I";
                        default -> operation.startsWith("f") ? "F" : "U";
                    };
            Recipe.of(rows, Recipe.spelled(name) + "_PSEUDO_" + kind + bits).takes();
        }
    }

    /** One of the value and the lane must be an inline constant, or else the lane goes through m0. */
    private static void writeLane(Instr instr, Emitter out) {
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

    private static void shuffle(Instr instr, Emitter out) {
        Reg address = out.plain(Opcodes.get("V_LSHLREV_B32_e64"))
                .def(VGPR_32)
                .imm(2)
                .use(instr.reg(3))
                .result();
        out.plain(Opcodes.get("DS_BPERMUTE_B32"))
                .def(instr.reg(0))
                .use(address)
                .use(instr.reg(2))
                .emit();
    }
}
