package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each example that states a wrong value of LLVM's gets that value from llc, and the right one from gisel. */
class LlvmFaultsTest {
    private static final Pattern STATEMENT = Pattern.compile("""
            (?m)^[#;] Wrong in LLVM (?<releases>.*): llc (?<flags>.*)
            [#;]   input: (?<input>.*)
            [#;]   right: (?<right>(?<what>\\S+) = .*)
            [#;]   wrong: (?<wrong>.*)(?:
            ;   SelectionDAG: (?<dag>.*))?""");

    private static final String GLOBAL = " -global-isel";
    private static final String SELECTED = " -stop-after=finalize-isel";

    /** A value that ends in an ellipsis gives only the first lanes. */
    record Fault(
            Path file, int release, String flags, String input, String what, String right, String wrong, String dag) {
        String llc(String words) {
            List<String> arguments = new ArrayList<>(ShellWords.split(words));
            arguments.addAll(List.of(file.toString(), "-o", "-"));
            return Llvm.llc(release, arguments, "").orThrow().stdout();
        }

        String target() {
            return "--llvm=" + release + " " + flags.replaceAll(" -(run-pass|global-isel|stop-after)\\S*", "");
        }

        void assertGives(String mir, String expected) {
            String line = Cli.output("run " + target() + " " + input + " --print '" + what + "'", mir)
                    .strip();
            assertThat(expected.endsWith("…") ? line.substring(0, expected.length() - 1) + "…" : line)
                    .isEqualTo(expected);
        }

        @Override
        public String toString() {
            return file.getFileName() + " in LLVM " + release;
        }
    }

    private static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.walk(Project.root().resolve("examples"), 2)) {
            return files.filter(file -> file.toString().matches(".*/(corrections|llvm-faults)/.*"))
                    .sorted()
                    .toList();
        }
    }

    private static List<Fault> faults() throws IOException {
        List<Fault> faults = new ArrayList<>();
        for (Path file : examples()) {
            for (Matcher found = STATEMENT.matcher(Files.readString(file)); found.find(); ) {
                for (String release : found.group("releases").split(" and ", -1)) {
                    faults.add(new Fault(
                            file,
                            Integer.parseInt(release),
                            found.group("flags"),
                            found.group("input"),
                            found.group("what"),
                            found.group("right"),
                            found.group("wrong"),
                            Objects.requireNonNullElse(found.group("dag"), "")));
                }
            }
        }
        return faults;
    }

    /** Each takes several processes, so only CI runs all. */
    static Stream<Fault> sample() throws IOException {
        List<Fault> faults = faults();
        return IntStream.range(0, faults.size())
                .filter(index -> Required.inCi() || index % 7 == 0)
                .mapToObj(faults::get);
    }

    @ParameterizedTest
    @MethodSource("sample")
    void llcGivesTheWrongValueAndGiselTheRightOne(Fault fault) throws IOException {
        boolean isIr = fault.file.toString().endsWith(".ll");
        String original = isIr
                ? fault.llc(fault.flags.replace(SELECTED, " -stop-after=irtranslator"))
                : Files.readString(fault.file);
        fault.assertGives(original, fault.right);
        assertThat(fault.wrong).isNotEqualTo(fault.right);
        fault.assertGives(fault.llc(fault.flags), fault.wrong);
        if (fault.dag.equals("fails")) {
            assertThatIllegalStateException().isThrownBy(() -> fault.llc(fault.flags.replace(GLOBAL, "")));
        } else if (isIr) {
            fault.assertGives(fault.llc(fault.flags.replace(GLOBAL, "")), fault.dag);
        }
        String passes = isIr ? fault.target() + " --pipeline" : "--llvm=" + fault.release + " " + fault.flags;
        assertThat(Cli.run("validate --inputs 8 " + passes, original).stdout()).contains(" 0 differ");
    }

    @Test
    void theManualCountsTheCauses() throws IOException {
        List<Fault> faults = faults();
        assertThat(faults.stream().map(Fault::file).distinct())
                .containsAll(examples().stream()
                        .filter(file -> file.toString().contains("llvm-faults"))
                        .toList());
        assertThat(Cli.text("docs/llvm-faults.md"))
                .contains(
                        row("Causes", faults, fault -> true),
                        row("That LLVM IR reaches", faults, fault -> !fault.dag.isEmpty()),
                        row(
                                "Of those, where SelectionDAG gives the right value",
                                faults,
                                fault -> fault.dag.equals(fault.right)));
    }

    private static String row(String title, List<Fault> faults, Predicate<Fault> counted) {
        return Stream.<Predicate<Fault>>of(fault -> true, fault -> fault.release == 22, fault -> fault.release == 23)
                .map(ofRelease -> faults.stream()
                        .filter(counted.and(ofRelease))
                        .map(fault -> fault.file.getFileName().toString().replaceFirst("\\.\\w+$", ""))
                        .distinct()
                        .count())
                .map(String::valueOf)
                .collect(Collectors.joining(" | ", "| " + title + " | ", " |"));
    }
}
