package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One lane's view of one instruction. Results take effect once every lane has run, so all read the old values. */
public final class Lane {
    private record Result(Operand to, int lane, Value value) {}

    private final Wave wave;
    private final Instr instr;
    private final List<Result> results = new ArrayList<>();
    private final Map<Operand, Value[]> masks = new LinkedHashMap<>();
    private String manner = Memory.PLAIN;
    private int index;
    private long standsFor;

    private Lane(Wave wave, Instr instr) {
        this.wave = wave;
        this.instr = instr;
    }

    /** Runs in each running lane, or once if every result is scalar. */
    static void runEach(Wave wave, Instr instr, Consumer<Lane> action) {
        boolean scalar = instr.defCount() > 0;
        for (int result = 0; result < instr.defCount(); result++) {
            scalar &=
                    !wave.model().isPerLane(instr.reg(result)) && !wave.model().isLaneMask(instr.reg(result));
        }
        run(wave, instr, scalar, action);
    }

    /** Runs once, whatever exec is, or else in each running lane. */
    public static void run(Wave wave, Instr instr, boolean once, Consumer<Lane> action) {
        Lane lane = new Lane(wave, instr);
        if (!once && wave.running() == 0) {
            wave.noteNoLane();
        }
        for (int index : once ? new int[] {wave.firstLane()} : Wave.lanesIn(wave.running())) {
            lane.index = index;
            lane.standsFor = once ? wave.running() : 1L << index;
            action.accept(lane);
        }
        lane.commit();
    }

    private void commit() {
        for (int position = 0; position < results.size(); position++) {
            Result result = results.get(position);
            wave.write(result.to, result.lane, result.value);
        }
        masks.forEach((to, bits) -> wave.write(to, 0, Value.join(Arrays.asList(bits))));
    }

    // The hardware clears the bits of idle lanes. Generic MIR says nothing of them.
    private Value[] idleMask() {
        Value[] bits = new Value[wave.lanes()];
        boolean isOpen = instr.isGeneric() || instr.is(Generic.COPY);
        Arrays.fill(
                bits, isOpen && wave.inputs().openings != null ? wave.undefined(1) : Value.FALSE.undefinedIf(isOpen));
        return bits;
    }

    public Wave wave() {
        return wave;
    }

    public Instr instr() {
        return instr;
    }

    public int index() {
        return index;
    }

    /** Reads an operand; of a boolean that is held as a lane mask, this lane's bit. */
    public Value in(int operand) {
        Value value = wave.read(instr.operand(operand), index);
        return wave.model().isLaneMask(instr.reg(operand)) ? value.bit(index) : value;
    }

    public long immediate(int operand) {
        return wave.immediate(instr.operand(operand));
    }

    public void out(int operand, Value value) {
        if (wave.model().isLaneMask(instr.reg(operand))) {
            outBit(instr.operand(operand), value.low(1));
        } else {
            outWhole(instr.operand(operand), value);
        }
    }

    /** Writes an operand as it is stored. */
    public void outWhole(Operand to, Value value) {
        results.add(new Result(to, index, value));
    }

    /** Writes this lane's bit of a lane mask. */
    public void outBit(Operand to, Value bit) {
        masks.computeIfAbsent(to, unused -> idleMask())[index] = bit;
    }

    public void undefinedBehaviourIf(boolean condition) {
        wave.noteUndefinedBehaviour(condition ? standsFor : 0);
    }

    public void undefinedBehaviourIf(Value condition) {
        wave.noteUndefinedBehaviourIf(condition, standsFor);
    }

    /** Says how this instruction's accesses are made, beyond their place and size: a cache policy, a format. */
    public void setManner(String words) {
        manner = words;
    }

    private boolean isAtomic() {
        return instr.memOperands().stream().anyMatch(MemOperand::isAtomic);
    }

    private boolean mayChange() {
        return instr.memOperands().stream().noneMatch(access -> access.has(MemOperand.INVARIANT));
    }

    private boolean isVolatile() {
        return instr.memOperands().stream().anyMatch(access -> access.has(MemOperand.VOLATILE));
    }

    // A later pass turns what the memory operand asks for into a policy.
    private void noteAccess(Memory.Place place, Value address, int bytes, boolean stores) {
        boolean isFree = wave.inputs().isOriginal
                && manner.equals(Memory.PLAIN)
                && instr.memOperands().stream()
                        .anyMatch(access ->
                                access.isAtomic() || access.has(MemOperand.VOLATILE | MemOperand.NON_TEMPORAL));
        wave.memory()
                .noteAccess(
                        place,
                        bytes,
                        stores,
                        isFree ? Memory.ANY_MANNER : manner,
                        !stores && address.isReliable() && isVolatile());
    }

    /** Loads from an address that may be unreliable. */
    public Value load(Memory.Space space, Value address, int bytes) {
        Openings openings = wave.inputs().openings;
        if (openings != null) {
            undefinedBehaviourIf(address.isPoison());
            return openings.load(instr, space, address.plain(), bytes);
        }
        Memory.Place place = wave.model().abi().resolve(wave, instr, space, address.asLong());
        noteAccess(place, address, bytes, false);
        if (wave.inputs().callsAreOpaque && mayChange()) {
            wave.memory().noteLoad(place, bytes, index);
        }
        return wave.memory().load(place, index, bytes, isAtomic()).dependingOn(address);
    }

    public void store(Memory.Space space, Value address, Value value) {
        Openings openings = wave.inputs().openings;
        if (openings != null) {
            undefinedBehaviourIf(address.isPoison());
            openings.store(instr, space, address.plain(), value);
            return;
        }
        // In a pass's output, undefined bits are overstated; if they do move the store, that shows.
        undefinedBehaviourIf(wave.inputs().isPassOutput ? address.isPoison().isTrue() : !address.isReliable());
        Memory.Place place = wave.model().abi().resolve(wave, instr, space, address.asLong());
        noteAccess(place, address, value.width() / 8, true);
        wave.memory().store(place, index, value, isVolatile(), isAtomic());
    }
}
