package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a wave asks of the hardware around it: messages, exports, clocks, pauses and the care of caches. */
final class WaveServices {
    /** One wave's values do not show these. An intrinsic has the name and operands of its opcode. */
    private static final Pattern UNFELT = Pattern.compile(
            "S_(SLEEP|MONITOR_SLEEP|SETPRIO(_INC_WG)?|SETHALT|WAIT_[A-Z]+CNT|(INC|DEC)PERFLEVEL|TTRACEDATA_IMM|DCACHE_(INV|WB)(_VOL)?)|BUFFER_WBINVL1(_SC|_VOL)?");

    private static final Pattern PREFETCH = Pattern.compile("(G_AMDGPU_)?(S|S_BUFFER|GLOBAL|FLAT)_PREFETCH\\w*");

    private WaveServices() {}

    static @Nullable Meaning find(String name) {
        String opcode = Operands.asOpcode(name);
        if (UNFELT.matcher(opcode).matches()) {
            return (wave, instr) -> wave.synchronize(instr, opcode);
        }
        if (PREFETCH.matcher(opcode).matches()) {
            return Meaning.NO_EFFECT;
        }
        return name.equals("G_READ_REGISTER") ? WaveServices::readExec : null;
    }

    static @Nullable Meaning findEvent(String name) {
        return switch (name) {
            case "s.sendmsg", "S_SENDMSG" -> message("message");
            case "s.sendmsghalt", "S_SENDMSGHALT" -> message("message-and-halt");
            case "s.setreg", "S_SETREG_B32", "S_SETREG_B32_mode", "S_SETREG_IMM32_B32", "S_SETREG_IMM32_B32_mode" ->
                WaveServices::setRegister;
            case "s.memtime", "S_MEMTIME" -> clock("memtime");
            case "s.memrealtime", "S_MEMREALTIME" -> clock("memrealtime");
            case "exp", "exp.compr", "exp.row", "EXP", "EXP_DONE", "EXP_ROW", "EXP_ROW_DONE" ->
                (wave, instr) ->
                        Lane.run(wave, instr, false, lane -> Opaque.event(lane, "export", exported(lane, name)));
            default -> null;
        };
    }

    private static void record(Wave wave, Instr instr, Event event) {
        Lane.run(wave, instr, false, lane -> wave.memory().record(lane.index(), event));
    }

    /** The model does not follow the hardware's registers, which is harmless where no float is computed. */
    private static void setRegister(Wave wave, Instr instr) {
        if (wave.function().blocks().stream()
                .flatMap(block -> block.instrs().stream())
                .anyMatch(wave.model()::computesWithFloats)) {
            throw Undecided.notModelled("arithmetic after " + Interpreter.nameOf(instr));
        }
        instr.operands().stream().filter(Operand::isImplicit).forEach(wave::accept);
        Value field = Operands.uniform(wave, instr.operand(1)).low(16);
        record(
                wave,
                instr,
                new Event(
                        "set-register",
                        List.of(field, Operands.uniform(wave, instr.operand(instr.isGeneric() ? 2 : 0)))));
    }

    /** Returns the target, the channels, whether it is compressed, the last and of valid pixels, the row, and the enabled sources. */
    private static List<Value> exported(Lane lane, String name) {
        Instr instr = lane.instr();
        boolean isGeneric = instr.isGeneric();
        boolean isCompressed = name.equals("exp.compr") || Operands.flag(lane, "compr");
        int count = isCompressed ? 2 : 4;
        long channels = isGeneric ? Operands.number(lane, 1) : Sources.immediate(lane, "en", -1);
        List<Value> values = new ArrayList<>(List.of(
                Value.of(8, Operands.number(lane, 0)),
                Value.of(4, channels),
                Value.of(isCompressed),
                Value.of(isGeneric ? Operands.number(lane, 2 + count) != 0 : name.endsWith("DONE")),
                Value.of(
                        isGeneric
                                ? !name.equals("exp.row") && Operands.number(lane, 3 + count) != 0
                                : Operands.flag(lane, "vm")),
                name.equals("exp.row")
                        ? Operands.uniform(lane.wave(), Operands.source(instr, 7))
                        : name.contains("ROW") ? lane.wave().read(Registers.M0, 0) : Value.of(32, -1)));
        for (int source = 0; source < (isGeneric ? count : 4); source++) {
            Value value = Operands.value(lane, source + (isGeneric ? 2 : 1));
            if ((isCompressed ? channels >> (2 * source) & 3 : channels >> source & 1) != 0) {
                values.add(value);
            }
        }
        return values;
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
