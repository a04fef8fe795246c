package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Valid MIR with a type, an opcode or an operand changed gets a result or a located error: no crash, no hang. */
class MutatedMirTest {
    private static final int MUTANTS = Integer.getInteger("gisel.mutants", 3000);
    private static final List<String> GPUS =
            List.of("tahiti", "hawaii", "fiji", "gfx900", "gfx90a", "gfx1030", "gfx1100", "gfx1200", "gfx1250");
    private static final List<String> PASSES = List.of(
            "",
            "-new-reg-bank-select",
            "-O0",
            "-run-pass=regbankselect,instruction-select",
            "-run-pass=legalizer,gisel-combine,regbankselect,instruction-select,si-wqm");
    private static final List<String> TYPES = List.of(
            "s1",
            "s7",
            "s8",
            "s16",
            "s24",
            "s32",
            "s33",
            "s64",
            "s96",
            "s128",
            "s257",
            "p0",
            "p1",
            "p3",
            "p4",
            "p5",
            "p8",
            "<2 x s1>",
            "<4 x s8>",
            "<2 x s16>",
            "<3 x s16>",
            "<2 x s32>",
            "<4 x s32>",
            "<5 x s32>",
            "<2 x s64>",
            "<2 x p1>");
    private static final Pattern TYPE = Pattern.compile("(?<=\\()(<\\d+ x \\w+>|[sp]\\d+)(?=\\))");
    private static final Pattern OPCODE = Pattern.compile("\\bG_\\w+");
    private static final Pattern REGISTER = Pattern.compile("%(?!bb)\\w+(?![\\w:])");
    private static final Pattern NUMBER = Pattern.compile("(?<= )-?\\d+\\b(?! x)");
    private static final Pattern INTRINSIC = Pattern.compile("llvm\\.amdgcn[\\w.]+");

    private static List<String> seeds() throws IOException {
        try (Stream<Path> reports = Files.list(Project.root().resolve("examples/reports"))) {
            Stream<String> files = Stream.concat(
                            reports.sorted().map(Path::toString),
                            Stream.of("src-test/src/test/resources/faults/subjects.mir", "examples/shader.mir"))
                    .map(Cli::text);
            return files.flatMap(text ->
                            text.contains("--- |") ? Stream.of(text) : Stream.of(text.split("(?m)^\\.\\.\\.$", -1)))
                    .filter(text -> text.contains("body:"))
                    .toList();
        }
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String mutate(Random random, String text) {
        Pattern kind =
                List.of(TYPE, TYPE, OPCODE, OPCODE, REGISTER, NUMBER, INTRINSIC).get(random.nextInt(7));
        List<MatchResult> places = kind.matcher(text).results().toList();
        if (places.isEmpty()) {
            return text;
        }
        MatchResult place = places.get(random.nextInt(places.size()));
        List<String> choices = kind == TYPE
                ? TYPES
                : kind == OPCODE
                        ? Stream.concat(Stream.of(Generic.values()), Stream.of(AmdgpuOp.values()))
                                .map(Enum::name)
                                .toList()
                        : kind == NUMBER
                                ? List.of("0", "1", "-1", "31", "32", "4096", "2147483648", "-9223372036854775808")
                                : kind == INTRINSIC
                                        ? Intrinsics.names(Release.DEFAULT)
                                        : places.stream()
                                                .map(MatchResult::group)
                                                .toList();
        String choice = pick(random, choices);
        // Changing a type everywhere keeps more mutants valid.
        return kind == TYPE && random.nextBoolean()
                ? text.replace("(" + place.group() + ")", "(" + choice + ")")
                : text.substring(0, place.start()) + choice + text.substring(place.end());
    }

    @Test
    void noMutantCrashesAPass() throws IOException {
        List<String> seeds = seeds();
        Random random = new Random(11);
        Map<String, String> crashes = new TreeMap<>();
        int compiled = 0;
        for (int count = 0; count < MUTANTS; count++) {
            String mutant =
                    mutate(random, random.nextBoolean() ? pick(random, seeds) : mutate(random, pick(random, seeds)));
            String command =
                    "llc --threads=1 -verify-machineinstrs -mcpu=" + pick(random, GPUS) + " " + pick(random, PASSES);
            Outcome run = Cli.run(command, mutant);
            compiled += run.status() == 0 ? 1 : 0;
            if (run.status() != 0
                    && (!run.stderr().startsWith("<stdin>:")
                            || run.stderr().contains("internal error")
                            || run.stderr().contains("made invalid MIR"))) {
                crashes.putIfAbsent(
                        run.stderr()
                                .lines()
                                .reduce(
                                        "",
                                        (all, line) -> line.startsWith("hint") || all.isEmpty()
                                                ? line.replaceAll("%\\w+|^\\S+", "")
                                                : all),
                        command + "\n" + run.stderr() + mutant);
            }
        }
        Path kept = Files.writeString(
                Files.createDirectories(Project.scratch("mutants")).resolve("crashes.txt"),
                String.join("\n", crashes.values()));
        assertThat(crashes.keySet()).as("the crashes in " + kept).isEmpty();
        assertThat(compiled).as("mutants that went through").isGreaterThan(MUTANTS / 20);
    }
}
