package dev.gisel.checks.internal.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.filecheck.Directive.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds an input to a check file. Labels cut both into sections, and a failure ends only its own section. */
final class CheckMatcher {
    /** Errors, and with {@code -v} or {@code -vv} what went well, in order. */
    final List<Finding> findings = new ArrayList<>();

    final List<Mismatch> mismatches = new ArrayList<>();

    boolean reachedTheEnd;

    private final CheckFile checks;
    private final List<Directive> directives;
    private final FileCheckOptions options;
    private final CheckVariables bindings;
    private Region section;
    private String lastLabel = "";

    CheckMatcher(CheckFile checks, FileCheckOptions options, LocatedText input) {
        this.checks = checks;
        this.directives = checks.directives;
        this.options = options;
        this.bindings = checks.bindings;
        this.section = new Region(input, 0, input.bytes.length);
    }

    void run() {
        Region rest = section;
        for (int first = 0; ; ) {
            int label = first;
            while (label < directives.size() && directives.get(label).kind() != Kind.LABEL) {
                label++;
            }
            if (label == directives.size()) {
                checkSection(directives.subList(first, label), rest, true);
                reachedTheEnd = true;
                return;
            }
            Region found = find(directives.get(label), rest, true);
            if (found == null) {
                lastLabel = directives.get(label).readableText();
                mismatches.add(new Mismatch(lastLabel, findings.get(findings.size() - 1), null));
                return;
            }
            checkSection(directives.subList(first, label + 1), rest.between(rest.from(), found.to()), false);
            lastLabel = directives.get(label).readableText();
            if (options.scopedVariables) {
                bindings.forgetLocals();
            }
            rest = rest.after(found.to());
            first = label + 1;
        }
    }

    private void checkSection(List<Directive> lines, Region region, boolean isLast) {
        section = region;
        int known = findings.size();
        int at = region.from();
        int first = 0;
        for (int i = 0; i <= lines.size(); i++) {
            if (i < lines.size() ? lines.get(i).kind().floats() : !isLast) {
                continue;
            }
            int end = step(lines.subList(first, i), i < lines.size() ? lines.get(i) : null, at);
            if (end < 0) {
                addMismatches(findings.subList(known, findings.size()), lines, first, at);
                return;
            }
            at = end;
            first = i + 1;
        }
    }

    private void addMismatches(List<Finding> fresh, List<Directive> lines, int failed, int at) {
        for (Finding finding : fresh) {
            if (finding.isError()) {
                Excerpt excerpt = finding.directive().kind().floats()
                        ? null
                        : new Excerpt(lines.subList(failed, lines.size()), section.after(at), bindings);
                mismatches.add(new Mismatch(lastLabel, finding, excerpt));
            }
        }
    }

    /**
     * Checks some DAG and NOT directives and the directive after them, or the end of the input if that is null. Returns
     * where the next step starts, or -1 after an error.
     */
    private int step(List<Directive> floating, @Nullable Directive next, int start) {
        int at = start;
        List<Directive> nots = new ArrayList<>(checks.implicitNots);
        List<Region> taken = new ArrayList<>();
        for (int i = 0; i < floating.size(); i++) {
            Directive directive = floating.get(i);
            if (directive.kind() == Kind.NOT) {
                nots.add(directive);
            } else if (!takeUnordered(directive, at, taken)) {
                return -1;
            } else if (i + 1 == floating.size() || floating.get(i + 1).kind() == Kind.NOT) {
                if (!areAbsent(nots, section.between(at, taken.get(0).from()))) {
                    return -1;
                }
                at = taken.get(taken.size() - 1).to();
                nots.clear();
                taken.clear();
            }
        }
        Region found = next == null ? section.after(section.to()) : expectInPlace(next, at);
        return found != null && areAbsent(nots, section.between(at, found.from())) ? found.to() : -1;
    }

    /** Returns the stretch from the directive's first match to its last, if it is on the line where it must be. */
    private @Nullable Region expectInPlace(Directive directive, int at) {
        Region first = expect(directive, section.after(at));
        Region last = first;
        for (int seen = 1; seen < directive.count() && last != null; seen++) {
            last = expect(directive, section.after(last.to()));
        }
        if (first == null || last == null) {
            return null;
        }
        Kind kind = directive.kind();
        int from = kind == Kind.EMPTY ? first.to() : first.from();
        int lineEnds = kind.followsALine() ? section.between(at, from).lineEnds() : 0;
        if (kind.followsALine() && lineEnds != (kind == Kind.SAME ? 0 : 1)) {
            String line = lineEnds == 0
                    ? "the same line as"
                    : kind == Kind.SAME ? "a later line than" : "a line too far after";
            note(
                    directive,
                    true,
                    true,
                    "the match is on " + line + " the previous one",
                    section.between(from, last.to()));
            return null;
        }
        return section.between(from, last.to());
    }

    /** Finds a match that overlaps none in {@code taken}, which is sorted, and puts it in its place there. */
    private boolean takeUnordered(Directive directive, int at, List<Region> taken) {
        int from = at;
        for (int index = 0; ; index++) {
            Region found = find(directive, section.after(from), true);
            if (found == null) {
                return false;
            }
            if (options.allowDagOverlap && !taken.isEmpty()) {
                Region hull = taken.get(0);
                taken.set(0, section.between(Math.min(hull.from(), found.from()), Math.max(hull.to(), found.to())));
                noteMatch(directive, found);
                return true;
            }
            while (index < taken.size() && taken.get(index).to() <= found.from()) {
                index++;
            }
            if (index == taken.size() || found.to() <= taken.get(index).from()) {
                taken.add(index, found);
                noteMatch(directive, found);
                return true;
            }
            if (options.veryVerbose) {
                note(directive, false, true, "skipped a match that overlaps an earlier one", found);
            }
            from = taken.get(index).to();
        }
    }

    private boolean areAbsent(List<Directive> nots, Region region) {
        boolean absent = true;
        for (int i = 0; i < nots.size(); i++) {
            int known = findings.size();
            Region found = find(nots.get(i), region, false);
            if (found != null) {
                note(nots.get(i), true, true, "excluded string found in input", found);
            }
            if (findings.size() > known) {
                absent = false;
            } else if (options.veryVerbose) {
                note(nots.get(i), false, false, "excluded string not found in input", region);
            }
        }
        return absent;
    }

    private @Nullable Region expect(Directive directive, Region region) {
        Region found = find(directive, region, true);
        if (found != null) {
            noteMatch(directive, found);
        }
        return found;
    }

    /** Notes an error if a substitution has no value, or if a {@code wanted} pattern is not there. */
    private @Nullable Region find(Directive directive, Region region, boolean wanted) {
        try {
            Region found = LongestMatch.find(directive.pattern(), region, bindings);
            if (found == null && wanted) {
                note(directive, true, false, "expected string not found in input", region);
            }
            return found;
        } catch (NoValue e) {
            note(directive, true, false, e.reason, region);
            return null;
        }
    }

    private void noteMatch(Directive directive, Region found) {
        if (options.verbose || options.veryVerbose) {
            note(directive, false, true, "expected string found in input", found);
        }
    }

    private void note(Directive directive, boolean isError, boolean matched, String message, Region where) {
        StringBuilder values = new StringBuilder();
        for (Variable variable : new LinkedHashSet<>(directive.pattern().uses())) {
            if (bindings.has(variable)) {
                values.append(values.isEmpty() ? ", with " : ", ").append(variable.name);
                values.append(" = \"")
                        .append(new String(bindings.text(variable), UTF_8))
                        .append('"');
            }
        }
        findings.add(new Finding(directive, isError, matched, message, where, values.toString()));
    }
}
