package dev.gisel.checks.internal.filecheck;

import dev.gisel.gmir.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A directive that does not hold. */
public final class Mismatch {
    private final String label;
    private final Finding finding;
    private final @Nullable Excerpt excerpt;

    Mismatch(String label, Finding finding, @Nullable Excerpt excerpt) {
        this.label = label;
        this.finding = finding;
        this.excerpt = excerpt;
    }

    /** The pattern of the label that the directive comes under, or empty. */
    public String label() {
        return label;
    }

    public Diagnostic diagnostic() {
        return finding.diagnostic();
    }

    /** A few lines, each marked {@code -} if only expected, {@code +} if only in the input, else with a space. */
    public List<String> diff() {
        if (excerpt != null) {
            return excerpt.diff();
        }
        LocatedText input = finding.where().source();
        return List.of(
                finding.matched()
                        ? "+ "
                                + input.line(input.lineOf(finding.where().from()))
                                        .strip()
                        : "- " + finding.directive().readableText());
    }
}
