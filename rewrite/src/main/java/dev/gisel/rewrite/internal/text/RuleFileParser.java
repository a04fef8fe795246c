package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.sample.Instances;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.RuleFile;
import dev.gisel.rewrite.internal.tree.RuleFileError;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import io.vavr.collection.Seq;
import io.vavr.control.Validation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;

/** Reads a user's rule file, and finds all the mistakes in it that show without an input: the first of each rule. */
public final class RuleFileParser {
    private static final int MOST_CHARACTERS = 1 << 20;
    private static final int MOST_ERRORS = 50;

    private final RuleText text;
    private final Target target;
    private final Map<String, Place> taken = new HashMap<>();
    private final List<RuleTree> rules = new ArrayList<>();
    private final List<RuleFile.Disabled> disabled = new ArrayList<>();

    private RuleFileParser(String fileName, String source, Target target) {
        this.text = new RuleText(fileName, source);
        this.target = target;
    }

    /** The file may not use the names of the earlier rules again. */
    public static Validation<Seq<RuleFileError>, RuleFile> parse(
            String fileName, String source, Target target, List<RuleTree> earlier) {
        if (source.length() > MOST_CHARACTERS) {
            return Validation.invalid(io.vavr.collection.List.of(new RuleFileError(
                    fileName,
                    SourceLine.NONE,
                    0,
                    "a rule file may have at most " + MOST_CHARACTERS + " characters",
                    "")));
        }
        RuleFileParser parser = new RuleFileParser(fileName, source, target);
        earlier.forEach(rule -> parser.taken.put(rule.name(), rule.place()));
        return parser.file();
    }

    private Validation<Seq<RuleFileError>, RuleFile> file() {
        Seq<RuleFileError> errors = io.vavr.collection.List.empty();
        while (!text.atEnd() && errors.size() < MOST_ERRORS) {
            Place start = text.place();
            try {
                statement();
            } catch (RuleFileError error) {
                errors = errors.append(error);
                text.skipToStatementAfter(start);
            }
        }
        return errors.isEmpty()
                ? Validation.valid(new RuleFile(Lists.immutable.withAll(rules), Lists.immutable.withAll(disabled)))
                : Validation.invalid(errors);
    }

    private void statement() {
        if (text.takeWord("disable")) {
            disable();
        } else if (text.peekWord("").equals("rule")) {
            List<RuleTree> trees = new RuleParser(text, target).rule(this::claim);
            trees.forEach(this::check);
            rules.addAll(trees);
        } else {
            throw text.expected("'rule' or 'disable'", Spelling.hint("", text.peekName(), List.of("rule", "disable")));
        }
    }

    private void claim(String name, Place place) {
        Place earlier = taken.putIfAbsent(name, place);
        if (earlier != null) {
            throw place.error("the name '" + name + "' is used twice", "the other rule is at " + earlier);
        }
    }

    private void check(RuleTree rule) {
        for (Stage stage : rule.stages()) {
            Host host = Host.of(target, stage);
            if (host == null) {
                throw rule.place().error(target.architecture() + " has no stage '" + stage + "'", "");
            }
            host.check(rule, target);
        }
        PatternRule pattern = rule.pattern();
        if (pattern != null) {
            boolean isOld = Stream.concat(pattern.pattern().stream(), pattern.replacement().stream())
                    .allMatch(line -> line.opcode().isIn(target.release()));
            Target newest = isOld ? target : target.in(Release.ALL.get(Release.ALL.size() - 1));
            Instances.checkTypes(pattern, newest.subtarget(target.architecture(), "", ""));
        }
    }

    private void disable() {
        do {
            Place place = text.place();
            String name = text.name("the name of a built-in rule, or 'all'");
            name += text.take("/") ? "/" + text.name("the name of a row") : "";
            boolean isAll = name.equals(RuleFile.Disabled.ALL);
            Set<Stage> unsaid = isAll ? Set.of(Stage.LEGALIZER) : Set.of(Stage.values());
            Set<Stage> stages = text.takeWord("in") ? Set.of(RuleParser.stage(text)) : unsaid;
            if (!isAll) {
                requireBuiltIn(name, stages, place);
            }
            disabled.add(new RuleFile.Disabled(name, stages));
        } while (text.take(","));
    }

    private void requireBuiltIn(String name, Set<Stage> stages, Place place) {
        String whyNeeded = "";
        Set<String> names = new TreeSet<>();
        for (Host host : Host.all(target)) {
            Set<String> own = Collections.disjoint(host.stages(), stages) ? Set.of() : host.builtInNames(target, name);
            names.addAll(own);
            if (own.contains(name)) {
                whyNeeded = host.whyNeeded(name);
                if (whyNeeded.isEmpty()) {
                    return;
                }
            }
        }
        if (!whyNeeded.isEmpty()) {
            throw place.error("'" + name + "' cannot be disabled: " + whyNeeded, "");
        }
        String hint = Spelling.hint("", name, names);
        throw place.error(
                "no built-in rule is called '" + name + "'", hint.isEmpty() ? "'gisel rules' lists them" : hint);
    }
}
