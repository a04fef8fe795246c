package dev.gisel.test;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A long function for wave64, with one {@code G_CTTZ} in its middle for a wrong rule to work on. */
public final class Haystack {
    /** N is a step's number, A and B are earlier values, and each step defines %vN. */
    private static final List<String> STEPS = List.of(
            "%vN:_(s32) = G_MUL A, B",
            "%vN:_(s32) = G_SUB A, B",
            "%kN:_(s32) = G_CONSTANT i32 N\n%vN:_(s32) = G_XOR A, %kN",
            "%cN:_(s1) = G_ICMP intpred(ult), A, B\n%vN:_(s32) = G_SELECT %cN, A, %sM",
            "%hN:_(s16) = G_TRUNC A\n%gN:_(s16) = G_TRUNC B\n%mN:_(s16) = G_SMAX %hN, %gN\n%vN:_(s32) = G_SEXT %mN",
            "%wN:_(s64) = G_MERGE_VALUES A, B\n%xN:_(s64) = G_ADD %wN, %wN\n%lN:_(s32), %vN:_(s32) = G_UNMERGE_VALUES %xN",
            "%pN:_(<2 x s16>) = G_BITCAST A\n%qN:_(<2 x s16>) = G_ADD %pN, %pN\n%vN:_(s32) = G_BITCAST %qN");

    /** F is the block before. */
    private static final String BRANCH = """
            %cN:_(s1) = G_ICMP intpred(ne), A, %sM
            %tN:_(s1), %mN:_(s64) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %cN
            G_BRCOND %tN, %bb.N0
            G_BR %bb.N1
            bb.N0:
            %iN:_(s32) = OPERATION B
            G_BR %bb.N1
            bb.N1:
            %vN:_(s32) = G_PHI %iN, %bb.N0, A, %bb.F
            G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %mN""";

    private static final int STEPS_BETWEEN_BRANCHES = 20;

    private Haystack() {}

    /** Returns a function of at least so many instructions, each of which its result depends on. */
    public static String of(int instructions, long seed) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(List.of("%v0:_(s32) = COPY $vgpr0", "%s0:_(s32) = COPY $vgpr1"));
        String block = "0";
        boolean isPlanted = false;
        int step = 0;
        while (lines.stream().filter(line -> !line.startsWith("bb.")).count() < instructions) {
            step++;
            boolean plants = !isPlanted && lines.size() >= instructions / 2;
            boolean branches = plants || step % STEPS_BETWEEN_BRANCHES == 0;
            String text =
                    (branches ? BRANCH : STEPS.get(random.nextInt(STEPS.size()))) + "\n%sN:_(s32) = G_ADD %sM, %vN";
            text.replaceAll("(?<=[a-z.]|i32 )N", Integer.toString(step))
                    .replace("%sM", "%s" + (step - 1))
                    .replaceAll("\\bA\\b", "%s" + random.nextInt(step))
                    .replaceAll("\\bB\\b", "%v" + (plants ? 0 : random.nextInt(step)))
                    .replace("%bb.F", "%bb." + block)
                    .replace("OPERATION", plants ? "G_CTTZ" : "G_CTPOP")
                    .lines()
                    .forEach(lines::add);
            block = branches ? step + "1" : block;
            isPlanted |= plants;
        }
        lines.addAll(List.of("$vgpr0 = COPY %s" + step, "SI_RETURN implicit $vgpr0"));
        return "---\nname: haystack\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    liveins: $vgpr0, $vgpr1\n"
                + ("  " + String.join("\n  ", lines)).indent(2).replace("    bb.", "  bb.") + "...\n";
    }
}
