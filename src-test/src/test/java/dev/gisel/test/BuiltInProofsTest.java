package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Takes minutes, so only CI runs it, and at one width. docs/proving.md has the run over all widths. */
@EnabledIfEnvironmentVariable(named = "CI", matches = ".+", disabledReason = "it takes minutes; set CI to run it")
class BuiltInProofsTest {
    private static final String IDLE = "fires on none of the instructions tried";

    private static List<String> verdicts(String flags) {
        String report = Cli.run("prove --builtin --timeout 60 " + flags, "").stdout();
        return Stream.of(report.split("\n(?! )"))
                .filter(verdict -> verdict.contains(".rules:"))
                .toList();
    }

    @Test
    void everyRuleInAFileIsProvedOrSaysWhyNot() {
        List<String> verdicts = new ArrayList<>(verdicts("--widths 5 --stage pre-combiner --stage post-combiner"
                + " --stage bank-combiner --stage gisel-combine --stage banks --stage selector"));
        // A rule for long values alone has no instance at that width.
        String wide = verdicts.stream()
                .filter(verdict -> verdict.contains(IDLE))
                .map(verdict -> " --rule " + verdict.substring(0, verdict.indexOf(' ')))
                .collect(Collectors.joining());
        verdicts.removeIf(verdict -> verdict.contains(IDLE));
        verdicts.addAll(wide.isEmpty() ? List.of() : verdicts(wide.strip()));
        assertThat(verdicts).hasSizeGreaterThan(400).noneMatch(verdict -> verdict.contains("): wrong"));
        assertThat(verdicts)
                .filteredOn(verdict -> verdict.contains("): undecided"))
                .allMatch(verdict -> verdict.contains("\n  it says:"));
    }
}
