package dev.gisel.checks.internal.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCheckTest {
    private static FileCheck run(String checks, String input, String... flags) {
        return new FileCheck(
                FileCheckOptions.parse(List.of(flags)), "c", checks.getBytes(UTF_8), "in", input.getBytes(UTF_8));
    }

    private static int status(String checks, String input, String... flags) {
        try {
            return run(checks, input, flags).status();
        } catch (BadChecks e) {
            return e.status();
        }
    }

    /** In this table a slash is a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            0 ¦ CHECK: red/CHECK: blue                           ¦ red green blue   ¦
            1 ¦ CHECK: blue/CHECK: red                           ¦ red green blue   ¦
            0 ¦ CHECK: red/CHECK-NEXT: blue                      ¦ red/blue         ¦
            1 ¦ CHECK: red/CHECK-NEXT: blue                      ¦ red//blue        ¦
            1 ¦ CHECK: red/CHECK-NEXT: blue                      ¦ red blue/blue    ¦
            0 ¦ CHECK: red/CHECK-SAME: blue                      ¦ red blue         ¦
            1 ¦ CHECK: red/CHECK-SAME: blue                      ¦ red/blue         ¦
            0 ¦ CHECK: red/CHECK-EMPTY:/CHECK-NEXT: blue         ¦ red//blue        ¦
            1 ¦ CHECK: red/CHECK-EMPTY:                          ¦ red/ /blue       ¦
            0 ¦ CHECK: red/CHECK-NOT: tan/CHECK: blue            ¦ tan red blue tan ¦
            1 ¦ CHECK: red/CHECK-NOT: tan/CHECK: blue            ¦ red tan blue     ¦
            0 ¦ CHECK-DAG: blue/CHECK-DAG: red                   ¦ red blue         ¦
            1 ¦ CHECK-DAG: red/CHECK-DAG: red                    ¦ red blue         ¦
            0 ¦ CHECK-DAG: red/CHECK-DAG: red                    ¦ red blue         ¦ --allow-deprecated-dag-overlap
            1 ¦ CHECK-DAG: blue/CHECK-NOT: tan/CHECK-DAG: red    ¦ red blue         ¦
            0 ¦ CHECK-COUNT-3: red                               ¦ red red/red      ¦
            1 ¦ CHECK-COUNT-3: red                               ¦ red/red          ¦
            1 ¦ CHECK-LABEL: one/CHECK: red/CHECK-LABEL: two     ¦ one two red      ¦
            0 ¦ CHECK{LITERAL}: [[x]] {{y}}                      ¦ [[x]] {{y}}      ¦
            0 ¦ COM: CHECK: tan/MY-CHECK: tan/CHECK: red         ¦ red              ¦
            0 ¦ ONE: red/TWO-NEXT: blue/CHECK: tan               ¦ red/blue         ¦ -check-prefixes ONE,TWO
            1 ¦ CHECK: {{re|red}}/CHECK-SAME: d                  ¦ red              ¦
            0 ¦ CHECK: [[A:r|re]][[B:e?d]]/CHECK: <[[A]]>        ¦ red <re>         ¦
            0 ¦ CHECK: [[R:v[0-9]+]], [[R]];                     ¦ v1, v12; v3, v3; ¦
            1 ¦ CHECK: red{{.*}}blue                             ¦ red/blue         ¦
            0 ¦ CHECK: red{{[[:space:]]+}}blue                   ¦ red//blue        ¦
            0 ¦ CHECK: {{^(ab){2,3}$}}                           ¦ ab/ababab        ¦
            0 ¦ CHECK: v[[#N:]]/CHECK: v[[#mul(N, 2) - 1]]       ¦ v4 v7            ¦
            0 ¦ CHECK: [[#%#.4X,N:]]/CHECK: [[#N+1]] [[#%d,0-N]] ¦ 0x00FF 0x0100 -255 ¦
            1 ¦ CHECK: [[#1-2]]                                  ¦ -1               ¦
            1 ¦ CHECK: [[#div(1,0)]]                             ¦ 0                ¦
            0 ¦ CHECK: [[#N:]] [[#N]]                            ¦ 9 4              ¦ -D#N=4
            0 ¦ /CHECK: [[@LINE]] [[@LINE-1]] [[#@LINE+5]]       ¦ 2 1 7            ¦
            0 ¦ CHECK: [[HUE]]                                   ¦ red              ¦ -DHUE=red
            1 ¦ CHECK-NOT: [[HUE]]                               ¦ red              ¦
            1 ¦ CHECK: [[V:a]]/CHECK-LABEL: b/CHECK: [[V]]       ¦ a b a            ¦ --enable-var-scope
            0 ¦ CHECK: [[$V:a]]/CHECK-LABEL: b/CHECK: [[$V]]     ¦ a b a            ¦ --enable-var-scope
            0 ¦ CHECK: RED {{[a-z]+}}                            ¦ red BLUE         ¦ --ignore-case
            0 ¦ CHECK: red   blue                                ¦ red blue         ¦
            1 ¦ CHECK: red   blue                                ¦ red blue         ¦ --strict-whitespace
            1 ¦ CHECK: red                                       ¦ red blue         ¦ --match-full-lines
            1 ¦ CHECK: red                                       ¦ red blue         ¦ --implicit-check-not=blue
            2 ¦ CHECK: red                                       ¦ red              ¦ --implicit-check-not={{
            2 ¦ CHECK: red                                       ¦ red              ¦ --check-prefixes=CHECK,MORE
            2 ¦ CHECK: red                                       ¦ ''               ¦
            0 ¦ CHECK-NOT: red                                   ¦ ''               ¦ --allow-empty
            1 ¦ CHECK: red                                       ¦ red              ¦ --no-such-flag
            """)
    void givesTheVerdict(int status, String checks, String input, String flags) {
        String[] words = flags == null ? new String[0] : flags.split(" ", -1);
        assertThat(status(checks.replace('/', '\n'), input.replace('/', '\n'), words))
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            CHECK-NEXT: a           ¦ no match before it
            CHECK_NOT: a            ¦ misspelled directive
            CHECK-DAG-NOT: a        ¦ cannot be combined
            CHECK-COUNT-0: a        ¦ a positive number
            CHECK:                  ¦ the pattern is empty
            CHECK: {{a**}}          ¦ nothing to repeat
            CHECK: {{(a)\\1}}       ¦ back-references are not supported
            CHECK: {{((a{255}){255})}} ¦ more than 20000 parts
            CHECK: [[9]]            ¦ not a variable's name
            CHECK: [[#N:]] [[#N]]   ¦ in the directive that defines it
            CHECK: [[#pow(1,2)]]    ¦ no function pow
            CHECK-LABEL: [[A:a]]    ¦ neither define nor use
            """)
    void refusesAMalformedLineAtItsPlace(String line, String cause) {
        BadChecks fault = catchThrowableOfType(BadChecks.class, () -> run("\n" + line, "a"));
        assertThat(fault.status()).isEqualTo(FileCheck.UNUSABLE);
        assertThat(fault.diagnostic().render()).startsWith("c:2:").contains(cause, line);
    }

    @Test
    void eachLabelledSectionFailsByItself() {
        FileCheck result =
                run("CHECK-LABEL: f\nCHECK: x\nCHECK-LABEL: g\nCHECK: y\nCHECK-LABEL: h\nCHECK: z", "f\ng y\nh\n");
        assertThat(result.mismatches()).extracting(Mismatch::label).containsExactly("f", "h");
    }

    @Test
    void theDiffBlamesOnlyTheLineThatDiffers() {
        FileCheck result = run("""
                CHECK: [[A:%[0-9]+]] = load
                CHECK-NEXT: [[B:%[0-9]+]] = add [[A]]
                CHECK-NEXT: store [[B]]
                """, "%0 = load\n%1 = sub %0\nstore %1\nreturn\n");
        assertThat(result.mismatches().get(0).diff())
                .containsExactly("  %0 = load", "- [[B:%[0-9]+]] = add [[A]]", "+ %1 = sub %0", "  store %1");
    }

    @Test
    void theDiffOfAPlainCheckShowsTheLikeliestLine() {
        FileCheck result = run("CHECK: add left, right", "one\ntwo\nthree\nsub left, right\n");
        assertThat(result.mismatches().get(0).diff())
                .containsExactly("  three", "- add left, right", "+ sub left, right");
    }

    @Test
    void theDumpMarksFindingsAndLeavesOutDistantLines() {
        String report = run("CHECK: b\nCHECK-NOT: d", "a\nb\nc\nx d\ne\nf\n", "--dump-input-context=1")
                .report(false);
        assertThat(report).endsWith("""
                <<<<<<
                        ...
                         3: c
                         4: x d
                CHECK-NOT:2   ! excluded string found in input
                         5: e
                        ...
                >>>>>>
                """);
    }

    /** A matcher that backtracks, or starts afresh at each place, would not come to an end here. */
    @Test
    void ambiguousPatternsFinishOnLongInput() {
        assertThat(status("CHECK: {{(a|aa)*}}{{.*}}{{(a*)*}}b", "a".repeat(200_000)))
                .isEqualTo(FileCheck.FAILED);
    }
}
