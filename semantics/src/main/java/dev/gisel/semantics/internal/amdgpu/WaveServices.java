package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a wave asks of the hardware around it: messages, clocks and pauses. */
final class WaveServices {
    private WaveServices() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "s.sendmsg", "S_SENDMSG" -> message("message");
            case "s.sendmsghalt", "S_SENDMSGHALT" -> message("message-and-halt");
            case "s.memtime", "S_MEMTIME" -> clock("memtime");
            case "s.memrealtime", "S_MEMREALTIME" -> clock("memrealtime");
            case "s.sleep", "S_SLEEP" -> (wave, instr) -> wave.synchronize(instr, "sleep");
            case "s.setprio", "S_SETPRIO" -> (wave, instr) -> wave.synchronize(instr, "priority");
            case "G_READ_REGISTER" -> WaveServices::readExec;
            default -> null;
        };
    }

    private static void record(Wave wave, Instr instr, Event event) {
        if (!wave.inputs().callsAreOpaque) {
            throw Undecided.notModelled(Interpreter.nameOf(instr));
        }
        Lane.run(wave, instr, false, lane -> wave.memory().record(lane.index(), event));
    }

    /** Whether the instruction is an event. */
    static boolean isEvent(Instr instr) {
        return AmdgpuModel.nameOf(instr).matches("(?i)s.(sendmsg(halt)?|mem(real)?time)");
    }

    /** A message carries M0, which the intrinsic takes from the first lane. */
    private static Meaning message(String what) {
        return (wave, instr) -> {
            int first = LaneOperations.firstSource(instr);
            Value data = instr.isGeneric()
                    ? wave.read(instr.operand(first + 1), wave.firstLane())
                    : wave.read(Registers.M0, 0);
            record(wave, instr, new Event(what, List.of(Value.of(16, wave.immediate(instr.operand(first))), data)));
        };
    }

    private static Meaning clock(String what) {
        return (wave, instr) -> {
            record(wave, instr, new Event(what, List.of()));
            long time = wave.inputs().seed * 0x1234_5678_9abL
                    + wave.memory().events(wave.firstLane()).size() * 0x4000_0321L;
            Meaning.inEachLane(lane -> lane.out(0, Value.of(64, time))).run(wave, instr);
        };
    }

    private static void readExec(Wave wave, Instr instr) {
        String node = instr.operand(1).toString();
        String name = (node + wave.function().ir().module().definition(node)).replaceFirst("[^\"]*\"(\\w+)\".*", "$1");
        if (!name.matches("exec(_lo|_hi)?")) {
            throw Undecided.notModelled("reading the register " + name);
        }
        wave.accept(instr.operand(1));
        Value mask = wave.read(Registers.get(name), 0);
        Meaning.inEachLane(lane -> lane.out(0, mask)).run(wave, instr);
    }
}
