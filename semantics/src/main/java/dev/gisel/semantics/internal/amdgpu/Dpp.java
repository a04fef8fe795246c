package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import org.jspecify.annotations.Nullable;

/** Data-parallel primitives: a lane takes its first source from another, by a fixed pattern. */
final class Dpp {
    private static final int OUTSIDE = -1;
    private static final int UNSPECIFIED = -2;
    private static final int ROW = 16;
    /** The values of DPP8's {@code fi} are the register numbers that announce it. */
    private static final int EIGHT_FETCHING_IDLE = 0xEA;

    /**
     * What a lane got.
     *
     * @param writes whether it has a result, or else keeps the old one
     */
    record Fetch(Value value, boolean writes) {
        Value or(Value old) {
            return writes ? value : old;
        }
    }

    private Dpp() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "update.dpp" ->
                inEachLane(lane -> lane.out(0, ofIntrinsic(lane, 1).or(Operands.value(lane, 0))));
            case "mov.dpp" ->
                inEachLane(lane -> lane.out(
                        0,
                        ofIntrinsic(lane, 0)
                                .or(lane.wave().undefined(lane.instr().type(0).size()))));
            case "mov.dpp8" ->
                inEachLane(lane -> lane.out(
                        0, withinEight(lane, Operands.source(lane.instr(), 0), Operands.number(lane, 1), false)));
            case "V_MOV_B32_dpp8_gfx10", "V_MOV_B32_dpp8_gfx11", "V_MOV_B32_dpp8_gfx12" ->
                inEachLane(lane -> {
                    lane.wave().accept(Operands.required(lane.instr(), "old"));
                    lane.out(
                            0,
                            withinEight(
                                    lane,
                                    lane.instr().operand(2),
                                    lane.immediate(3),
                                    lane.immediate(4) == EIGHT_FETCHING_IDLE));
                });
            default -> null;
        };
    }

    private static Value withinEight(Lane lane, Operand source, long selectors, boolean fetchesIdle) {
        int from = (lane.index() & ~7) | (int) (selectors >> (3 * (lane.index() & 7)) & 7);
        return from(lane, source, from, fetchesIdle, true).value;
    }

    private static Fetch ofIntrinsic(Lane lane, int source) {
        return fetch(
                lane,
                Operands.source(lane.instr(), source),
                Operands.number(lane, source + 1),
                isEnabled(lane, Operands.number(lane, source + 2), Operands.number(lane, source + 3)),
                Operands.number(lane, source + 4) != 0);
    }

    /** Fetches the first source of a selected instruction. */
    static Fetch ofSelected(Lane lane) {
        return fetch(
                lane,
                Operands.required(lane.instr(), "src0"),
                Sources.immediate(lane, "dpp_ctrl", -1),
                isEnabled(lane, Sources.immediate(lane, "row_mask", -1), Sources.immediate(lane, "bank_mask", -1)),
                Operands.flag(lane, "bound_ctrl"));
    }

    private static boolean isEnabled(Lane lane, long rows, long banks) {
        return (rows >> (lane.index() / ROW) & banks >> (lane.index() % ROW / 4) & 1) != 0;
    }

    private static Fetch fetch(Lane lane, Operand source, long control, boolean isEnabled, boolean takesZero) {
        int from = sourceLane((int) control, lane.index(), lane.wave().lanes());
        Fetch fetch = from(lane, source, from, Operands.flag(lane, "fi"), takesZero);
        return from == UNSPECIFIED
                ? new Fetch(lane.wave().undefined(fetch.value.width()), isEnabled)
                : new Fetch(fetch.value, fetch.writes && isEnabled);
    }

    /** Reads another lane. One that is idle or does not exist gives zero, or else keeps this lane from writing. */
    static Fetch from(Lane lane, Operand source, int from, boolean fetchesIdle, boolean takesZero) {
        Wave wave = lane.wave();
        if (!source.isReg()) {
            throw Undecided.notModelled("an immediate that is read from another lane");
        }
        wave.shareUndefinedBehaviour();
        Value value = wave.read(source, Math.max(0, from));
        if (from >= 0 && (wave.running() >>> from & 1) != 0) {
            return new Fetch(value, true);
        }
        // A virtual register has no value in idle lanes that a pass must keep.
        return from >= 0 && fetchesIdle
                ? new Fetch(value.undefinedIf(lane.instr().isGeneric()), true)
                : new Fetch(value.like(0), takesZero);
    }

    private static int sourceLane(int control, int lane, int lanes) {
        int row = lane & -ROW;
        int place = lane % ROW;
        int amount = control % ROW;
        if (control >= 0 && control < 0x100) {
            return (lane & ~3) | (control >> (2 * (lane & 3)) & 3);
        }
        return switch (control) {
            case 0x130 -> lane + 1 < lanes ? lane + 1 : OUTSIDE;
            case 0x134 -> (lane + 1) % lanes;
            case 0x138 -> lane > 0 ? lane - 1 : OUTSIDE;
            case 0x13C -> Math.floorMod(lane - 1, lanes);
            case 0x140 -> lane ^ 15;
            case 0x141 -> lane ^ 7;
            case 0x142 -> row > 0 ? row - 1 : UNSPECIFIED;
            case 0x143 -> lane > 31 ? 31 : UNSPECIFIED;
            default ->
                switch (control / ROW) {
                    case 0x10 -> place + amount < ROW ? lane + amount : OUTSIDE;
                    case 0x11 -> place >= amount ? lane - amount : OUTSIDE;
                    case 0x12 -> row + Math.floorMod(place - amount, ROW);
                    case 0x15 -> row + amount;
                    case 0x16 -> lane ^ amount;
                    default -> throw Undecided.notModelled("the DPP control 0x" + Integer.toHexString(control));
                };
        };
    }
}
