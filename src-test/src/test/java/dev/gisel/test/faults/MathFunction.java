package dev.gisel.test.faults;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A function of AMD's math library. Its results are what it returns and stores when it runs with its callees, on arguments of
 * its parameters' types that are drawn here and have nothing to do with the validator's.
 */
final class MathFunction extends Subject {
    private static final int WAVES = 64;
    private static final int LANES = 32;
    private static final int RESULT_ADDRESS = 0x100;
    private static final Pattern TYPE = Pattern.compile("(?:<(\\d) x )?(half|float|double|i\\d+|ptr).*");
    private static final double[] SPECIAL = {
        0, 0.5, 1, 2, 3, 10, Double.POSITIVE_INFINITY, Double.NaN, Float.MIN_VALUE, Float.MAX_VALUE, Double.MIN_VALUE
    };

    private final String name;
    private final List<Map<String, Interpreter>> right;
    private final List<List<Value>> rightResults = new ArrayList<>();

    /** The file holds the function and its callees. */
    MathFunction(String name, String file) {
        super(file);
        this.name = name;
        right = withOptions(selected);
    }

    /** Returns the module as it is linked with the library's usual options, and with each of them turned round. */
    private static List<Map<String, Interpreter>> withOptions(String mir) {
        String declared = "(@__oclc_%s = )external (.* constant i\\d+)";
        return Stream.of(0, 1)
                .map(unusual -> mir.replaceAll(declared.formatted("ISA_version"), "$1$2 11000")
                        .replaceAll(declared.formatted("correctly_rounded_sqrt32"), "$1$2 " + (1 - unusual))
                        .replaceAll(declared.formatted("\\w+"), "$1$2 " + unusual))
                .map(linked -> read(linked).values().stream()
                        .collect(Collectors.toMap(
                                MachineFunction::name,
                                function -> new Interpreter(
                                        function, function.target().part(WaveModel.class)))))
                .toList();
    }

    @Override
    List<String> names() {
        return List.of(name);
    }

    @Override
    boolean givesOtherResults(String faulty) {
        List<Map<String, Interpreter>> wrong = withOptions(faulty);
        for (int wave = 0; wave < WAVES; wave++) {
            if (wave == rightResults.size()) {
                rightResults.add(results(right, wave));
            }
            List<Value> expected = rightResults.get(wave);
            List<Value> found;
            try {
                found = results(wrong, wave);
            } catch (Undecided e) {
                return false;
            }
            for (int index = 0; index < Math.min(expected.size(), found.size()); index++) {
                if (!expected.get(index).isRefinedBy(found.get(index))) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Value> results(List<Map<String, Interpreter>> modules, int number) {
        Inputs inputs = new Inputs();
        inputs.stepLimit = 20_000;
        inputs.functions = modules.get(number % 4 == 3 ? 1 : 0);
        Interpreter interpreter = inputs.functions.get(name);
        MachineFunction function = interpreter.function();
        inputs.registers.put(function.target().register("sgpr32"), List.of(Bits.of(32, 0x1000)));
        Random random = new Random(31L * name.hashCode() + number);
        List<List<Value>> lanes =
                Stream.generate(() -> arguments(function, random)).limit(LANES).toList();
        for (int dword = 0; dword < lanes.get(0).size(); dword++) {
            int index = dword;
            inputs.registers.put(
                    function.target().register("vgpr" + dword),
                    lanes.stream().map(lane -> lane.get(index).bits()).toList());
        }
        Wave wave = interpreter.run(inputs);
        Memory.Place stored = new Memory.Place(wave.model().space(5), RESULT_ADDRESS);
        List<Value> results = new ArrayList<>();
        for (int lane = 0; lane < LANES; lane++) {
            boolean isUndefined = (wave.undefinedBehaviour() >>> lane & 1) != 0;
            results.add(wave.memory().load(stored, lane, Long.BYTES, false).undefinedIf(isUndefined));
            for (Reg reg : wave.endings().iterator().next().returned()) {
                results.add(wave.read(reg, lane).undefinedIf(isUndefined));
            }
        }
        return results;
    }

    private static List<Value> arguments(MachineFunction function, Random random) {
        List<Value> dwords = new ArrayList<>();
        for (String parameter : function.ir().parameters()) {
            MatchResult type = TYPE.matcher(parameter).results().findFirst().orElseThrow();
            Value value = Value.join(Stream.generate(() -> element(type.group(2), random))
                    .limit(type.group(1) == null ? 1 : Integer.parseInt(type.group(1)))
                    .toList());
            dwords.addAll(value.zext(Math.max(32, value.width())).split(32));
        }
        return dwords;
    }

    private static Value element(String type, Random random) {
        if (type.equals("ptr")) {
            return Value.of(32, RESULT_ADDRESS);
        }
        if (type.startsWith("i")) {
            return Value.of(
                    Integer.parseInt(type.substring(1)),
                    random.nextInt(4) == 0 ? random.nextLong() : random.nextInt(-40, 41));
        }
        int width = 16 << List.of("half", "float", "double").indexOf(type);
        double sign = random.nextBoolean() ? 1 : -1;
        return switch (random.nextInt(8)) {
            case 0, 1 -> Value.of(width, random.nextLong());
            case 2 -> Floats.round(width, sign * SPECIAL[random.nextInt(SPECIAL.length)]);
            case 3, 4 -> Floats.round(width, random.nextDouble(-4, 4));
            default -> Floats.round(width, sign * Math.pow(2, random.nextDouble(-12, 12)));
        };
    }
}
