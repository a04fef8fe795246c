package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs the two commands that {@code validate} prints for a difference. */
final class Replay {
    private Replay() {}

    /** Asserts that a report is a difference, and that the commands print its two values. */
    static void assertShown(Outcome report, String stdin) {
        assertThat(report.status()).as(report.stdout() + report.stderr()).isEqualTo(1);
        String expected = pipe(after("to see the expected value:", report), stdin);
        String found = pipe(after("to see the value found:", report), stdin);
        assertThat(found).as(report.stdout()).isNotEqualTo(expected);
        assertPrints(expected, after("  expected:", report).replaceFirst(" in lane [0-9]+$", ""));
        assertPrints(found, after("  found:", report));
    }

    // Among the values of other lanes, one that is absent prints as a dash.
    private static void assertPrints(String line, String claim) {
        String[] sides = claim.split(" = ", 2);
        assertThat(line).startsWith(sides[0] + " = ");
        assertThat(line.replace(" -", " not stored, not reached")).contains(sides[1]);
    }

    private static String after(String label, Outcome report) {
        return report.stdout()
                .split(label, 2)[1]
                .lines()
                .findFirst()
                .orElseThrow()
                .strip();
    }

    private static String pipe(String commands, String stdin) {
        String text = stdin;
        for (String command : commands.split(" \\| ", -1)) {
            text = Cli.output(command.replaceFirst("^gisel ", ""), text);
        }
        return text;
    }
}
