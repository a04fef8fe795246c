package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.rewrite.internal.match.AddedRules;
import dev.gisel.rewrite.internal.text.RuleFileParser;
import dev.gisel.rewrite.internal.tree.RuleFile;
import dev.gisel.rewrite.internal.tree.RuleFileError;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The rule files and plug-ins of a run, in order, and which of their rules have fired. Safe for many threads. */
public final class UserRules implements AddedRules {

    private final List<RuleOverlay.Contributor> contributors;
    private final Map<Subtarget, RuleOverlay> overlays = new ConcurrentHashMap<>();
    private final Set<String> fired;

    public UserRules() {
        this(List.of(), ConcurrentHashMap.newKeySet());
    }

    private UserRules(List<RuleOverlay.Contributor> contributors, Set<String> fired) {
        this.contributors = contributors;
        this.fired = fired;
    }

    public boolean isEmpty() {
        return contributors.isEmpty();
    }

    public boolean hasPlugins() {
        return !contributors.stream().allMatch(FromFile.class::isInstance);
    }

    /** Returns these rules and then more. Both share their record of what has fired. */
    public UserRules with(RuleOverlay.Contributor more) {
        List<RuleOverlay.Contributor> all = new ArrayList<>(contributors);
        all.add(more);
        return new UserRules(all, fired);
    }

    /**
     * Returns these rules and then those of a file.
     *
     * @throws RuleFileError for the file's first mistake, with the later ones
     */
    public UserRules withFile(String fileName, String text, Target target) {
        return with(new FromFile(
                target.architecture(),
                RuleFileParser.parse(fileName, text, target, trees())
                        .toEither()
                        .getOrElseThrow(errors -> errors.head().followedBy(errors.tail()))));
    }

    /** Files are read before the input is, for the target of the flags. Their opcodes and pointers mean nothing on another. */
    public void requireReadFor(Target target) {
        for (RuleOverlay.Contributor each : contributors) {
            if (each instanceof FromFile from && !from.architecture.equals(target.architecture())) {
                throw new InputError(
                        SourceLine.NONE,
                        "the rules were read for " + from.architecture + ", but the input is for "
                                + target.architecture(),
                        "name the target with -mtriple=" + target.architecture());
            }
        }
    }

    private record FromFile(String architecture, RuleFile file) implements RuleOverlay.Contributor {
        @Override
        public void addTo(RuleOverlay overlay) {
            for (RuleTree tree : file.rules().select(rule -> rule.stages().contains(Stage.LEGALIZER))) {
                overlay.add(
                        tree.opcodes().stream().map(Generic.class::cast).toList(), LegalizerHost.ruleOf(tree, overlay));
            }
            file.disabled()
                    .select(off -> off.stages().contains(Stage.LEGALIZER))
                    .each(off -> overlay.disable(off.name()));
        }
    }

    private Stream<RuleFile> files() {
        return contributors.stream()
                .flatMap(each -> each instanceof FromFile from ? Stream.of(from.file) : Stream.empty());
    }

    /** Returns the files' rules, in order. */
    public List<RuleTree> trees() {
        return files().flatMap(file -> file.rules().stream()).toList();
    }

    @Override
    public List<RuleTree> in(Stage stage) {
        return trees().stream().filter(tree -> tree.stages().contains(stage)).toList();
    }

    @Override
    public boolean disables(String builtInRule, Stage stage) {
        return files().anyMatch(file -> file.disabled().anySatisfy(off -> off.covers(builtInRule, stage)));
    }

    @Override
    public void noteFired(RuleTree rule) {
        fired.add(rule.name());
    }

    public RuleOverlay over(Subtarget subtarget, RuleSource builtIn) {
        return overlays.computeIfAbsent(subtarget, unused -> {
            RuleOverlay overlay = new RuleOverlay(subtarget, builtIn);
            contributors.forEach(contributor -> contributor.addTo(overlay));
            return overlay;
        });
    }

    /** Notes that a rule has decided on an instruction. */
    public void noteFired(Rule rule, Subtarget subtarget) {
        RuleOverlay overlay = overlays.get(subtarget);
        if (overlay != null && overlay.ownRules().contains(rule)) {
            fired.add(rule.name());
        }
    }

    public Set<String> fired() {
        return new TreeSet<>(fired);
    }

    /** Returns a warning for each rule that has not fired. */
    public List<Diagnostic> idleWarnings() {
        Map<String, Diagnostic> warnings = new LinkedHashMap<>();
        for (RuleTree entry : trees()) {
            warnings.put(
                    entry.name(),
                    entry.place()
                            .error(
                                    neverFired(entry.name()),
                                    "no instruction met its condition, or an earlier rule took them all")
                            .toDiagnostic(Diagnostic.Severity.WARNING, ""));
        }
        overlays.values().stream()
                .flatMap(overlay -> overlay.ownRules().stream())
                .sorted(Comparator.comparing(Rule::name))
                .forEach(rule -> warnings.putIfAbsent(
                        rule.name(),
                        new Diagnostic(
                                Diagnostic.Severity.WARNING,
                                rule.declaredAt(),
                                0,
                                0,
                                neverFired(rule.name()),
                                "",
                                "")));
        warnings.keySet().removeAll(fired);
        return List.copyOf(warnings.values());
    }

    private static String neverFired(String name) {
        return "the rule '" + name + "' never fired";
    }
}
