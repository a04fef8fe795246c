package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.generic.FloatReductions;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all running lanes contribute to: reductions, comparisons into a mask, votes, and the lanes that live. */
final class Votes {
    private static final Pattern REDUCTION =
            Pattern.compile("WAVE_REDUCE_(ADD|SUB|AND|OR|XOR|U?MIN|U?MAX|FADD|FSUB|FMIN|FMAX)(_PSEUDO_[BIUF](32|64))?");

    private Votes() {}

    static @Nullable Meaning find(String name) {
        Matcher reduction = REDUCTION.matcher(Operands.asOpcode(name));
        if (reduction.matches()) {
            return (wave, instr) -> reduce(wave, instr, reduction.group(1));
        }
        return switch (name) {
            case "icmp", "fcmp" -> (wave, instr) -> compare(wave, instr, name.equals("fcmp"));
            case "inverse.ballot" ->
                inEachLane(lane -> lane.out(
                        0,
                        Operands.uniform(lane.wave(), Operands.source(lane.instr(), 0))
                                .zext(Long.SIZE)
                                .bit(lane.index())));
            case "S_INVERSE_BALLOT_U32", "S_INVERSE_BALLOT_U64" ->
                (wave, instr) -> Lane.run(
                        wave,
                        instr,
                        true,
                        lane -> lane.outWhole(instr.operand(0), Sources.read(lane, instr.operand(1), wave.lanes())));
            case "wqm.vote" ->
                (wave, instr) -> {
                    wave.shareUndefinedBehaviour();
                    Value votes = LaneOperations.ballot(wave, instr, 2);
                    inEachLane(lane -> lane.out(
                                    0,
                                    votes.extract(lane.index() & ~3, 4).isZero().not()))
                            .run(wave, instr);
                };
            case "ps.live", "SI_PS_LIVE" -> live(false);
            case "live.mask", "SI_LIVE_MASK" -> live(true);
            case "kill", "SI_KILL_I1_PSEUDO", "SI_KILL_I1_TERMINATOR" -> kill("kill");
            case "wqm.demote", "SI_DEMOTE_I1" -> kill("demote");
            default -> null;
        };
    }

    /** The strategy is only a hint. Floats are added from the lowest lane up. */
    private static void reduce(Wave wave, Instr instr, String operation) {
        int width = wave.widthOf(instr.operand(0));
        wave.shareUndefinedBehaviour();
        List<Value> values = new ArrayList<>();
        wave.accept(Operands.source(instr, 1));
        Lane.run(wave, instr, false, lane -> values.add(Sources.read(lane, Operands.source(instr, 0), width)));
        Value total =
                values.stream().reduce((a, b) -> step(wave, operation, a, b)).orElse(wave.undefined(width));
        Value result = operation.equals("SUB")
                ? total.negate()
                : operation.equals("FSUB") ? wave.floats().add(total.like(0), Floats.negate(total)) : total;
        inEachLane(lane -> lane.out(0, result)).run(wave, instr);
    }

    private static Value step(Wave wave, String operation, Value a, Value b) {
        return switch (operation) {
            case "ADD", "SUB" -> a.add(b);
            case "AND" -> a.and(b);
            case "OR" -> a.or(b);
            case "XOR" -> a.xor(b);
            case "MIN", "UMIN" -> Integers.min(operation.equals("MIN"), a, b);
            case "MAX", "UMAX" -> Integers.max(operation.equals("MAX"), a, b);
            case "FADD", "FSUB" -> wave.floats().add(a, b);
            default ->
                FloatReductions.combine(
                        operation.equals("FMIN") ? Generic.G_FMINNUM : Generic.G_FMAXNUM, wave.floats(), a, b);
        };
    }

    private static void compare(Wave wave, Instr instr, boolean floats) {
        Comparison comparison = Comparison.ofCode(wave.immediate(Operands.source(instr, 2)));
        wave.shareUndefinedBehaviour();
        Value[] bits = new Value[wave.lanes()];
        Arrays.fill(bits, Value.FALSE);
        Lane.run(wave, instr, false, lane -> {
            Value a = Operands.value(lane, 0);
            Value b = Operands.value(lane, 1);
            if (comparison != null && comparison.isFloat() == floats) {
                bits[lane.index()] = floats
                        ? wave.floats(instr).order().compare(comparison, a, b)
                        : Integers.compare(comparison, a, b);
            }
        });
        Value mask = Value.join(Arrays.asList(bits)).zext(instr.type(0).size());
        Value result = mask.undefinedIf(comparison == null || comparison.isFloat() != floats);
        inEachLane(lane -> lane.out(0, result)).run(wave, instr);
    }

    /** A helper lane does not live. Only the mask follows what has been killed since the start. */
    private static Meaning live(boolean followsKills) {
        return (wave, instr) -> Lane.run(wave, instr, false, lane -> {
            Value lives = Value.of(1, (followsKills ? wave.living() : wave.born()) >>> lane.index());
            if (instr.isGeneric()) {
                lane.out(0, lives);
            } else {
                lane.outBit(instr.operand(0), lives);
            }
        });
    }

    /** The lanes in which the condition is false stop; a selected form may ask for the opposite. The wave ends with the last. */
    private static Meaning kill(String what) {
        return ControlFlow.clobberingScc((wave, instr) -> {
            Value condition = LaneOperations.ballot(wave, instr, LaneOperations.firstSource(instr));
            boolean killsIfTrue = !instr.isGeneric() && wave.immediate(instr.operand(1)) != 0;
            long killed = wave.exec() & (killsIfTrue ? condition.asLong() : ~condition.asLong());
            wave.noteUndefinedBehaviour(condition.unreliableBits().asUnsigned());
            for (int lane : Wave.lanesIn(killed & wave.living())) {
                wave.memory().record(lane, new Event(what, List.of()));
            }
            wave.kill(killed);
        });
    }
}
