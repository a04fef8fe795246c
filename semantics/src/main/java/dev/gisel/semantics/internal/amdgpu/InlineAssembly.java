package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Inline assembly, whose text is not read. With effects it is an event; without, a function of its text and operands. */
final class InlineAssembly {
    static final String OPCODE = "INLINEASM";

    /** The bits of the second operand for side effects, loads and stores. */
    private static final int EFFECTS = 1 | 8 | 16;

    private InlineAssembly() {}

    static @Nullable Meaning find(String name) {
        return name.equals(OPCODE) ? InlineAssembly::run : null;
    }

    private static void run(Wave wave, Instr instr) {
        if (!wave.inputs().callsAreOpaque) {
            throw Undecided.notModelled("inline assembly");
        }
        List<Operand> sources = new ArrayList<>();
        List<Operand> results = new ArrayList<>();
        int at = 2;
        // Each group of operands follows a word that holds their number.
        while (at < instr.operandCount()) {
            Operand first = instr.operand(at);
            int from = first.isImm() ? at + 1 : at;
            at = first.isImm() ? Math.min(instr.operandCount(), from + (int) (first.imm() >> 3 & 0x1fff)) : at + 1;
            for (Operand operand : instr.operands().subList(from, at)) {
                if (operand.isDef() && wave.model().isAmbient(operand.reg())) {
                    throw Undecided.notModelled("inline assembly that sets " + operand.reg());
                }
                if (operand.kind() != Operand.Kind.OTHER
                        && !(operand.isReg() && wave.model().isAmbient(operand.reg()))) {
                    (operand.isDef() ? results : sources).add(operand);
                }
            }
        }
        instr.operands().forEach(wave::accept);
        String what = "asm-" + Integer.toHexString(instr.operand(0).symbol().hashCode());
        boolean hasEffects = (instr.operand(1).imm() & EFFECTS) != 0;
        List<List<Value>> values = new ArrayList<>(Collections.nCopies(wave.lanes(), List.of()));
        Lane.run(wave, instr, false, lane -> {
            values.set(
                    lane.index(),
                    sources.stream()
                            .map(operand -> Sources.read(lane, operand, operand.isReg() ? wave.widthOf(operand) : 64))
                            .toList());
            if (hasEffects) {
                wave.memory().record(lane.index(), new Event(what, values.get(lane.index())));
            }
        });
        if (!hasEffects && !values.stream().flatMap(List::stream).allMatch(Value::isReliable)) {
            Lane.run(
                    wave,
                    instr,
                    false,
                    lane -> results.forEach(to -> lane.outWhole(to, wave.undefined(wave.widthOf(to)))));
        } else {
            giveArbitrary(
                    wave,
                    results,
                    lane -> hasEffects
                            ? wave.memory().events(lane).size()
                            : new Event(what, values.get(lane)).toString().hashCode());
        }
    }

    /** Gives results that depend only on the seed, the lane, their position and a lane's key. Many are small. */
    static void giveArbitrary(Wave wave, List<Operand> results, IntToLongFunction key) {
        for (int position = 0; position < results.size(); position++) {
            Operand to = results.get(position);
            for (int lane :
                    wave.model().isPerLane(to.reg()) ? Wave.lanesIn(wave.running()) : new int[] {wave.firstLane()}) {
                long seed = ((wave.inputs().seed * 1_000_003 + key.applyAsLong(lane)) * 67 + lane) * 1009 + position;
                Random random = new Random(new SplittableRandom(seed).nextLong());
                int width = wave.widthOf(to);
                wave.write(
                        to, lane, Value.of(Bits.of(width, new BigInteger(random.nextInt(4) == 0 ? 2 : width, random))));
            }
        }
    }
}
