package dev.gisel.service.internal;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How {@code gisel run} spells inputs and the things to print. */
public final class RunFlags {
    private static final Pattern MEMORY = Pattern.compile("(\\w+)\\[(\\w+)(?::([1-9][0-9]{0,3}))?]");
    private static final Pattern VIEW = Pattern.compile("[a-z]+:");
    private static final Pattern NUMBER = Pattern.compile("-?([0-9]{1,5000}|0[xX][0-9a-fA-F]{1,10000})");

    private static final int MOST_IN_EXTENTS = 1 << 20;

    private final MachineFunction function;
    private final WaveModel model;

    RunFlags(MachineFunction function, WaveModel model) {
        this.function = function;
        this.model = model;
    }

    /** Returns the flags that give these inputs. */
    public static String spell(Inputs inputs) {
        StringBuilder flags = new StringBuilder();
        inputs.registers.forEach((reg, values) -> flags.append(" --set ")
                .append(reg.name())
                .append('=')
                .append(values.stream().map(Hex::of).collect(Collectors.joining(","))));
        spellBytes(inputs.bytes, flags);
        Dispatch dispatch = inputs.dispatch;
        if (dispatch != null) {
            flags.append(" --grid " + commas(dispatch.groups()) + " --block " + commas(dispatch.size()) + " --wave "
                    + dispatch.wave());
        }
        flags.append(inputs.callsAreOpaque ? " --opaque-calls" : "");
        flags.append(inputs.seed == 0 ? "" : " --seed " + inputs.seed);
        return flags
                + (inputs.nonresidentLanes == 0 ? "" : " --nonresident 0x" + Long.toHexString(inputs.nonresidentLanes));
    }

    private static String commas(List<Integer> numbers) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    /** Joins neighbours, up to eight. */
    private static void spellBytes(Map<Memory.Place, Integer> bytes, StringBuilder flags) {
        Set<Memory.Place> spelled = new HashSet<>();
        for (Memory.Place start : bytes.keySet()) {
            long value = 0;
            int count = 0;
            for (;
                    count < Long.BYTES && bytes.containsKey(start.plus(count)) && spelled.add(start.plus(count));
                    count++) {
                value |= (long) bytes.getOrDefault(start.plus(count), 0) << (8 * count);
            }
            if (count > 0) {
                String place = start.space().name() + "[0x" + Long.toHexString(start.address()) + ":" + count + "]";
                flags.append(" --set ").append(ShellWords.quote(place + "=0x" + Long.toHexString(value)));
            }
        }
    }

    /** Reads {@code X[,Y[,Z]]}; an empty text is 1. */
    static List<Integer> extents(String flag, String text) {
        if (!text.matches("([1-9][0-9]{0,3}(,[1-9][0-9]{0,3}){0,2})?")) {
            throw new UsageError(
                    "--" + flag + " cannot be '" + text + "'", "write X, X,Y or X,Y,Z, each from 1 to 9999");
        }
        List<Integer> extents = Stream.of(((text.isEmpty() ? "1" : text) + ",1,1").split(",", -1))
                .limit(Dispatch.AXES)
                .map(Integer::valueOf)
                .toList();
        if (extents.stream().mapToLong(each -> each).reduce(1, (a, b) -> a * b) > MOST_IN_EXTENTS) {
            throw new UsageError(
                    "--" + flag + " " + text + " is too large", "the product may be up to " + MOST_IN_EXTENTS);
        }
        return extents;
    }

    static Bits number(String text, int width, String what) {
        if (!NUMBER.matcher(text).matches()) {
            throw new UsageError(
                    "'" + text + "' is no number, in " + what, "numbers are decimal, or hexadecimal after 0x");
        }
        String digits = text.toLowerCase(Locale.ROOT);
        BigInteger value = new BigInteger(digits.replace("0x", ""), digits.contains("0x") ? 16 : 10);
        if (value.bitLength() > (value.signum() < 0 ? width - 1 : width)) {
            throw new UsageError(text + " does not fit the " + width + " bits of " + what, "");
        }
        return Bits.of(width, value);
    }

    private static String[] sides(String assignment, String form) {
        String[] sides = assignment.split("=", 2);
        if (sides.length != 2) {
            throw new UsageError("'" + assignment + "' has no value", "write " + form);
        }
        return sides;
    }

    void set(String assignment, Inputs inputs) {
        String[] sides = sides(assignment, "--set REGISTER=VALUE");
        Matcher memory = MEMORY.matcher(sides[0]);
        if (memory.matches()) {
            Bits value = number(sides[1], 8 * byteCount(memory), sides[0]);
            inputs.put(new Memory.Place(space(memory), address(memory)), value);
            return;
        }
        Reg reg = register(sides[0]);
        List<Bits> values = Stream.of(sides[1].split(",", -1))
                .map(value -> number(value, reg.size(), reg.name()))
                .toList();
        if (values.size() > (model.isPerLane(reg) ? model.laneCount(function) : 1)) {
            throw new UsageError(
                    reg.name() + " cannot take " + values.size() + " values",
                    "a vector register takes one for each lane, and a scalar one takes one");
        }
        inputs.registers.put(reg, values);
    }

    void setBuffer(String assignment, Inputs inputs) {
        String form = "--buffer REGISTERS=BASE,RECORDS[,STRIDE]";
        String[] sides = sides(assignment, form);
        String[] fields = sides[1].split(",", -1);
        Reg reg = register(sides[0]);
        Bits descriptor = fields.length < 2 || fields.length > 3
                ? null
                : model.bufferDescriptor(
                        number(fields[0], 48, "a base").asUnsigned(),
                        number(fields[1], 32, "the records").asUnsigned(),
                        fields.length == 2
                                ? 0
                                : number(fields[2], 14, "a stride").asUnsigned());
        if (descriptor == null || reg.size() != descriptor.width()) {
            throw new UsageError("'" + assignment + "' describes no buffer", "write " + form + ", with four registers");
        }
        inputs.registers.put(reg, List.of(descriptor));
    }

    /** Reads the argument of {@code --print}. */
    Probe probe(String what) {
        for (Probe fixed : List.of(Probe.ENDING, Probe.BEHAVIOUR)) {
            if (fixed.name().equals(what)) {
                return fixed;
            }
        }
        Matcher view = VIEW.matcher(what);
        String prefix = view.lookingAt() ? view.group() : "";
        String subject = what.substring(prefix.length());
        Matcher memory = MEMORY.matcher(subject);
        return switch (prefix) {
            case "" ->
                memory.matches()
                        ? Probe.memory(what, new Memory.Place(space(memory), address(memory)), byteCount(memory))
                        : Probe.register(register(what), false);
            case Probe.ALL_LANES -> Probe.register(register(subject), true);
            case Probe.KEPT -> Probe.kept((int) number(subject, 31, what).asUnsigned() - 1);
            case Probe.EVENT ->
                Probe.event(Math.max(0, (int) number(subject, 31, what).asUnsigned() - 1));
            case Probe.STORED -> Probe.stored(oneByte(memory, prefix));
            case Probe.LOADS, Probe.STORES ->
                Probe.manners(new Memory.Access(oneByte(memory, prefix), prefix.equals(Probe.STORES)));
            default ->
                throw new UsageError("cannot print '" + what + "'", "'gisel run --help' lists what can be printed");
        };
    }

    private Memory.Place oneByte(Matcher memory, String prefix) {
        if (!memory.matches() || byteCount(memory) != 1) {
            throw new UsageError("'" + prefix + "' takes one byte of memory", "write " + prefix + "global[0x1000]");
        }
        return new Memory.Place(space(memory), address(memory));
    }

    private static int byteCount(Matcher memory) {
        return memory.group(3) == null ? 1 : Integer.parseInt(memory.group(3));
    }

    private static long address(Matcher memory) {
        return number(memory.group(2), Long.SIZE, "an address").asUnsigned();
    }

    private Memory.Space space(Matcher memory) {
        return model.spaces().stream()
                .filter(space -> space.name().equals(memory.group(1)))
                .findFirst()
                .orElseThrow(() -> new UsageError(
                        "unknown memory '" + memory.group(1) + "'",
                        "there are "
                                + model.spaces().stream()
                                        .map(Memory.Space::name)
                                        .collect(Collectors.joining(", "))));
    }

    private Reg register(String written) {
        String name = written.replace("$", "");
        Reg exec = model.exec(function);
        Reg reg = name.equals(exec.name()) ? exec : function.target().register(name);
        if (reg == null) {
            throw new UsageError(
                    "unknown register '" + name + "'",
                    Spelling.hint("", name, function.target().names(Target.Vocabulary.REGISTERS)));
        }
        return reg;
    }
}
