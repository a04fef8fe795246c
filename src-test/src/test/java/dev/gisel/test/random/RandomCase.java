package dev.gisel.test.random;

import dev.gisel.api.Gisel;
import dev.gisel.api.Output;
import dev.gisel.gmir.Diagnostic;
import io.vavr.control.Either;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.eclipse.collections.api.list.ImmutableList;

/** A function around one generic instruction, with an opcode, a GPU and types that follow from a seed. */
record RandomCase(long seed, String gpu, String opcode, String mir) {
    static final String TRIPLE = "amdgcn-amd-amdpal";

    private static final List<String> GPUS = List.of(
            "gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1030", "gfx1100",
            "gfx1150", "gfx1200", "gfx1250");
    private static final String FUNCTION = """
            ---
            name: seed%d
            tracksRegLiveness: true
            machineFunctionInfo:
              scratchRSrcReg: '$sgpr68_sgpr69_sgpr70_sgpr71'
              stackPtrOffsetReg: '$sgpr72'
              frameOffsetReg: '$sgpr73'
            body: |
              bb.0:
            %s...
            """;
    private static final Map<String, Shape> SHAPES = new TreeMap<>();

    static {
        Lanewise.addTo(SHAPES);
        Structures.addTo(SHAPES);
    }

    /** Returns so many cases, from the seed in {@code -Dgisel.seed} on; {@code -Dgisel.cases} asks for more. */
    static List<RandomCase> sample(int count) {
        long first = Long.getLong("gisel.seed", 0);
        List<RandomCase> cases = new ArrayList<>();
        for (int index = 0; index < Integer.getInteger("gisel.cases", count); index++) {
            cases.add(of(first + index));
        }
        return cases;
    }

    /** Even seeds have uniform inputs only. */
    static RandomCase of(long seed) {
        // Neighbouring seeds would start with nearly the same numbers.
        Draft draft = new Draft(new Random(new SplittableRandom(seed).nextLong()), seed % 2 == 0);
        String gpu = draft.pick(GPUS);
        String opcode = draft.pick(List.copyOf(SHAPES.keySet()));
        SHAPES.get(opcode).draw(draft, opcode);
        return new RandomCase(seed, gpu, opcode, FUNCTION.formatted(seed, draft.body()));
    }

    /** Runs passes, separated by commas, for this case's GPU, and verifies after each. */
    Either<ImmutableList<Diagnostic>, Output> run(String passes, String text) {
        return Gisel.forGpu(gpu)
                .withTriple(TRIPLE)
                .withPasses(passes.split(",", -1))
                .verifying()
                .run(text);
    }

    @Override
    public String toString() {
        return "seed " + seed + " on " + gpu + ":\n" + mir;
    }
}
