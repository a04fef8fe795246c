package dev.gisel.semantics.internal.r600;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.r600.R600Target;
import dev.gisel.semantics.internal.generic.GenericMeanings;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches from buffers, and writes to the global one. Their addresses must be aligned, so generic accesses' are checked too. */
final class R600Memory {
    static final Memory.Space GLOBAL = new Memory.Space("global", 32, false);
    static final Memory.Space PARAMETERS = new Memory.Space("parameters", 32, false);

    private static final Map<Long, Memory.Space> BUFFERS = Map.of(1L, GLOBAL, 3L, PARAMETERS);
    private static final Set<Generic> GENERIC =
            Set.of(Generic.G_LOAD, Generic.G_ZEXTLOAD, Generic.G_SEXTLOAD, Generic.G_STORE);
    private static final Map<String, Meaning> TABLE = new HashMap<>();

    static {
        for (int bits = 8; bits <= 128; bits *= 2) {
            int bytes = bits / 8;
            TABLE.put("VTX_READ_" + bits + "_eg", Meaning.inEachLane(lane -> fetch(lane, bytes)));
            TABLE.put("RAT_WRITE_CACHELESS_" + bits + "_eg", Meaning.inEachLane(lane -> write(lane, bytes)));
        }
        TABLE.put("RAT_MSKOR", Meaning.inEachLane(R600Memory::writeUnderMask));
    }

    private R600Memory() {}

    static boolean isSelectedAccess(Instr instr) {
        return TABLE.containsKey(instr.opcode().name());
    }

    static @Nullable Meaning find(Instr instr) {
        if (!GENERIC.contains(instr.generic())) {
            return TABLE.get(instr.opcode().name());
        }
        Meaning generic = Objects.requireNonNull(GenericMeanings.of(instr.generic()));
        return (wave, access) -> {
            // A proof stands for every alignment, but for those that the selector refuses.
            if (wave.inputs().openings == null || access.function().target().bankOf(access.reg(1)) != null) {
                Lane.run(wave, access, false, R600Memory::requireAlignment);
            }
            generic.run(wave, access);
        };
    }

    /** Returns the low bits of a generic access's address that are promised to be zero, as far as the hardware cares. */
    static long promisedZeros(Instr access) {
        return GENERIC.contains(access.generic())
                ? Math.min(access.memOperand().align(), R600Target.neededAlignment(access.memOperand())) - 1
                : 0;
    }

    private static void requireAlignment(Lane lane) {
        Value address = lane.in(1);
        Value excess = address.plain().and(address.like(promisedZeros(lane.instr())));
        lane.undefinedBehaviourIf(excess.isZero().not());
        // An undefined address may be any, so also one that is not aligned.
        lane.undefinedBehaviourIf(
                lane.wave().inputs().isOriginal && lane.wave().inputs().openings == null && !address.isReliable());
        if (lane.instr().is(Generic.G_STORE) && lane.wave().inputs().openings == null && excess.isTrue()) {
            // The hardware rounds the address down, so other lanes can no longer rely on those bytes.
            lane.store(GLOBAL, address.plain().sub(excess), lane.wave().undefined(32));
        }
    }

    private static Value dword(Lane lane, int operand) {
        return lane.wave().fit(lane.in(operand), 32);
    }

    private static void fetch(Lane lane, int bytes) {
        Memory.Space space = BUFFERS.get(lane.immediate(3));
        if (space == null) {
            throw Undecided.notModelled("the buffer " + lane.immediate(3));
        }
        Value address = dword(lane, 1)
                .add(Value.of(32, lane.wave().immediate(lane.instr().operand(2), 0xffff)));
        lane.undefinedBehaviourIf(address.plain()
                .and(address.like(Math.min(bytes, 4) - 1))
                .isZero()
                .not());
        lane.out(0, lane.load(space, address, bytes).zext(Math.max(32, 8 * bytes)));
    }

    /** A write names a dword by its number. */
    private static Value byteAddress(Lane lane) {
        return dword(lane, 1).shl(Value.of(32, 2));
    }

    private static void write(Lane lane, int bytes) {
        Instr next = lane.instr().next();
        if (next != null && lane.wave().model().isSink(next)) {
            // Here it makes no difference whether the write ends the program.
            lane.immediate(2);
        }
        lane.store(GLOBAL, byteAddress(lane), lane.wave().fit(lane.in(0), 8 * bytes));
    }

    /** Clears the bits of a dword that channel W names, and sets those of X. That is a store if they are the memory operand's bytes. */
    private static void writeUnderMask(Lane lane) {
        int bits = lane.instr().memOperands().isEmpty()
                ? 0
                : 8 * lane.instr().memOperand().type().bytes();
        if (bits != 8 && bits != 16) {
            throw Undecided.notModelled("RAT_MSKOR without a memory operand of one or two bytes");
        }
        Value data = lane.in(0).low(32);
        Value mask = lane.in(0).extract(96, 32);
        Value shift = Integers.countZeros(false, mask.plain(), 32).and(mask.like(24));
        Value isNoStore = mask.ne(mask.like((1L << bits) - 1).shl(shift))
                .or(data.and(mask.not()).isZero().not());
        if (isNoStore.isReliable() && isNoStore.isTrue()) {
            throw Undecided.ofInput("RAT_MSKOR on other bits than those of its memory operand is not modelled");
        }
        lane.undefinedBehaviourIf(isNoStore);
        lane.store(
                GLOBAL,
                byteAddress(lane).or(shift.lshr(mask.like(3))),
                data.lshr(shift).low(bits));
    }
}
