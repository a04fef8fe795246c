package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The rule files and plug-ins of a run, in order, and which of their rules have fired. Safe for many threads. */
public final class UserRules implements PassOptions.Extension {
    private static final int MAX_FILE_LENGTH = 1 << 20;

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
        return !contributors.stream().allMatch(RuleFile.class::isInstance);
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
     * @throws RuleFileError for the file's first mistake
     */
    public UserRules withFile(String fileName, String text, Target target) {
        if (text.length() > MAX_FILE_LENGTH) {
            throw new RuleFileError(
                    fileName,
                    SourceLine.NONE,
                    0,
                    "a rule file may have at most " + MAX_FILE_LENGTH + " characters",
                    "");
        }
        Map<String, Place> taken = new HashMap<>();
        entries().forEach(entry -> taken.put(entry.name(), entry.place()));
        return with(new RuleFileParser(fileName, text, target, taken).parse());
    }

    /** Returns the files' rules, in order. */
    public List<RuleFile.Entry> entries() {
        return contributors.stream()
                .flatMap(each -> each instanceof RuleFile file ? file.entries.stream() : Stream.empty())
                .toList();
    }

    /** Returns the names of the files' rules, in order. */
    public List<String> names() {
        return entries().stream().map(RuleFile.Entry::name).toList();
    }

    /** Returns the opcodes that a file's rule of this name is for. */
    public List<Generic> opcodesOf(String name) {
        return entries().stream()
                .filter(entry -> entry.name().equals(name))
                .flatMap(entry -> entry.opcodes().stream())
                .toList();
    }

    /** Returns the pattern of a file's rule of this name, if it has one. */
    public Optional<PatternRule> patternOf(String name) {
        return entries().stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .map(RuleFile.Entry::pattern);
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
        for (RuleFile.Entry entry : entries()) {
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
