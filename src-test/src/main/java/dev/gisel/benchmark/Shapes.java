package dev.gisel.benchmark;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** MIR of any size, in the shapes that have made a pass slow. */
final class Shapes {
    /** The text is made from a count of steps. */
    record Shape(String name, IntFunction<String> text) {}

    /** N stands for a step's number and M for the one before. Every pass has something to do in it. */
    private static final String STEP = """
                %kN:_(s32) = G_CONSTANT i32 N
                %wN:_(s64) = G_MERGE_VALUES %vM, %kN
                %xN:_(s64) = G_ADD %wN, %wN
                %zN:_(s32) = G_CTTZ %xN
                %cN:_(s1) = G_ICMP intpred(ult), %zN, %vM
                %sN:_(s32) = G_SELECT %cN, %zN, %vM
                %vN:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), %sN
            """;

    private static final String BRANCH = """
                %uN:_(s1) = G_ICMP intpred(ult), %uniform, %kN
                G_BRCOND %uN, %bb.N1
              bb.N0:
                %tN:_(s32) = G_XOR %yN, %kN
              bb.N1:
                %vN:_(s32) = G_PHI %yN, %bb.M1, %tN, %bb.N0
            """;

    private static final String PHI = """
                %uN:_(s1) = G_ICMP intpred(ult), %uniform, %uniform2
                G_BRCOND %uN, %bb.N1
              bb.N0:
              bb.N1:
                %vN:_(s32) = G_PHI %vM, %bb.M1, %v0, %bb.N0
            """;

    private static final String BOOLEANS = """
                %kN:_(s32) = G_CONSTANT i32 N
                %aN:_(s1) = G_ICMP intpred(ult), %v0, %kN
                %bN:_(s1) = G_ICMP intpred(ugt), %v0, %kN
            """;
    private static final String DIAMOND = BOOLEANS + """
                G_BRCOND %aN, %bb.N3
              bb.N2:
                G_BR %bb.N1
              bb.N3:
              bb.N1:
                %pN:_(s1) = G_PHI %aN, %bb.N2, %bN, %bb.N3
            """;
    private static final String READ = "    %vN:_(s32) = G_SELECT %pN, %vM, %kN\n";
    private static final String LOOP = "  bb.4:\n";
    private static final String LOOP_END = "    G_BRCOND %p1, %bb.4\n  bb.5:\n";

    static final List<Shape> ALL = List.of(
            new Shape(
                    "many functions",
                    count -> IntStream.range(0, count)
                            .mapToObj(index -> straight("f" + index, 1))
                            .collect(Collectors.joining())),
            new Shape("one long block", count -> straight("f", count)),
            new Shape("many blocks", count -> function("f", count, repeat(STEP.replace("%vN", "%yN") + BRANCH, count))),
            new Shape(
                    "one register, many uses",
                    count -> function(
                            "f",
                            count,
                            repeat(
                                    STEP.replace("%vM, %kN", "%v0, %kN")
                                            .replace("%zN, %vM\n    %s", "%zN, %v0\n    %s"),
                                    count))),
            new Shape("a chain of phis", count -> function("f", count, repeat(PHI, count))),
            new Shape(
                    "boolean phis in a block",
                    count -> function(
                            "f",
                            count,
                            repeat(BOOLEANS, count) + "    G_BRCOND %a1, %bb.3\n  bb.2:\n  bb.3:\n"
                                    + repeat("    %pN:_(s1) = G_PHI %aN, %bb.1, %bN, %bb.2\n", count)
                                    + repeat(READ, count))),
            new Shape(
                    "diamonds in a loop, read in it",
                    count -> function("f", count, LOOP + repeat(DIAMOND, count) + repeat(READ, count) + LOOP_END)),
            new Shape(
                    "diamonds in a loop, read after it",
                    count -> function("f", count, LOOP + repeat(DIAMOND, count) + LOOP_END + repeat(READ, count))));

    private Shapes() {}

    static String straight(String name, int count) {
        return function(name, count, repeat(STEP, count));
    }

    private static String repeat(String step, int count) {
        String format =
                step.replace("%", "%%").replaceAll("(?<=[a-z. ])N", "%1\\$s").replaceAll("(?<=[a-z.])M", "%2\\$s");
        return IntStream.rangeClosed(1, count)
                .mapToObj(index -> String.format(format, index, index - 1))
                .collect(Collectors.joining());
    }

    private static String function(String name, int count, String body) {
        return "---\nname: " + name + "\n" + """
                tracksRegLiveness: true
                body: |
                  bb.1:
                    liveins: $vgpr0, $sgpr0, $sgpr1
                    %v0:_(s32) = COPY $vgpr0
                    %uniform:_(s32) = COPY $sgpr0
                    %uniform2:_(s32) = COPY $sgpr1
                """ + body
                + "    %result:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %v" + count
                + "\n    $vgpr0 = COPY %result\n    SI_RETURN implicit $vgpr0\n...\n";
    }
}
