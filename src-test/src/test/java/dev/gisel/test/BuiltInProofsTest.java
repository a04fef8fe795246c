package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Takes minutes, so only CI runs it, and at one width. docs/proving.md has the run over all widths. */
@EnabledIfEnvironmentVariable(named = "CI", matches = ".+", disabledReason = "it takes minutes; set CI to run it")
class BuiltInProofsTest {
    @Test
    void everyRuleInAFileIsProvedOrSaysWhyNot() {
        String report = Cli.run(
                        "prove --builtin --widths 5 --timeout 60 --stage pre-combiner --stage post-combiner"
                                + " --stage bank-combiner --stage gisel-combine --stage banks --stage selector",
                        "")
                .stdout();
        List<String> verdicts = Stream.of(report.split("\n(?! )"))
                .filter(verdict -> verdict.contains(".rules:"))
                .toList();
        assertThat(verdicts).hasSizeGreaterThan(400).noneMatch(verdict -> verdict.contains("): wrong"));
        assertThat(verdicts)
                .filteredOn(verdict -> verdict.contains("): undecided"))
                .allMatch(verdict -> verdict.contains("\n  it says:"));
    }
}
