package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Rule files that are resources of a pass. A rule is read when its opcode is first met, so that start-up pays only for
 * those. Tests check the files as users' are checked.
 */
public final class BuiltInRules {
    private final List<Unread> rules = new ArrayList<>();
    private final Target target;
    private final Map<Stage, Map<Object, List<RuleTree>>> byStage = new EnumMap<>(Stage.class);

    final class Unread {
        final String file;
        final List<String> lines;
        final int first;
        final String text;
        volatile @Nullable List<RuleTree> trees;
        volatile @Nullable List<RuleOutline> outlines;

        Unread(String file, List<String> lines, int first, int end) {
            this.file = file;
            this.lines = lines;
            this.first = first;
            this.text = String.join("\n", lines.subList(first, end));
        }

        List<RuleTree> trees() {
            List<RuleTree> known = trees;
            if (known == null) {
                known = parser().rule();
                trees = known;
            }
            return known;
        }

        boolean mayReplace(Opcode opcode) {
            List<String> matched = text.contains(opcode.name()) ? matchedLines() : List.of();
            String root = matched.isEmpty() ? "G_" : matched.get(matched.size() - 1);
            return root.contains(opcode.name()) || !root.contains("G_");
        }

        RuleTree tree(Map<String, String> choice) {
            return parser().choice(choice);
        }

        /** Returns none unless the rule is a pattern that is laid out in the usual way. */
        List<RuleOutline> outlines() {
            List<RuleOutline> known = outlines;
            if (known == null) {
                known = new ArrayList<>();
                List<String> matched = matchedLines();
                for (Map<String, String> choice :
                        matched.isEmpty() ? List.<Map<String, String>>of() : parser().choices()) {
                    known.add(new RuleOutline(this, choice, matched));
                }
                outlines = known;
            }
            return known;
        }

        private List<String> matchedLines() {
            List<String> matched = new ArrayList<>();
            for (String line : text.split("\n", -1)) {
                String words = line.strip();
                if (words.startsWith("when ") || words.startsWith("into")) {
                    return matched;
                }
                if (words.startsWith("%") || words.startsWith("match %")) {
                    matched.add(words.substring(words.indexOf('%')));
                }
            }
            return List.of();
        }

        private RuleParser parser() {
            return new RuleParser(new RuleText(file, lines, first), target);
        }
    }

    /** Each rule of the files starts a line with {@code rule}. Earlier ones win. */
    public BuiltInRules(Class<?> owner, Target target, String... files) {
        this.target = target;
        for (Stage stage : Stage.values()) {
            byStage.put(stage, new ConcurrentHashMap<>());
        }
        for (String file : files) {
            List<String> lines = Arrays.asList(read(owner, file).split("\n", -1));
            int end = lines.size();
            int at = rules.size();
            for (int row = end - 1; row >= 0; row--) {
                if (lines.get(row).startsWith("rule ")) {
                    rules.add(at, new Unread(file, lines, row, end));
                    end = row;
                }
            }
        }
    }

    public static String read(Class<?> owner, String file) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The intrinsic's name is empty unless the opcode calls one. */
    public List<RuleTree> rulesFor(Stage stage, Opcode opcode, String intrinsic) {
        Map<Object, List<RuleTree>> known = Objects.requireNonNull(byStage.get(stage));
        Object key = intrinsic.isEmpty() ? opcode : intrinsic;
        List<RuleTree> found = known.get(key);
        if (found == null) {
            found = new ArrayList<>();
            for (Unread rule : rules) {
                if (rule.text.contains(opcode.name()) || (!intrinsic.isEmpty() && rule.text.contains(intrinsic))) {
                    for (RuleTree tree : rule.trees()) {
                        if (tree.stages().contains(stage) && tree.isFor(opcode, intrinsic)) {
                            found.add(tree);
                        }
                    }
                }
            }
            known.put(key, found);
        }
        return found;
    }

    /** Returns the patterns for an opcode, of any stage, without parsing them. */
    public List<RuleOutline> outlinesFor(Opcode opcode) {
        List<RuleOutline> found = new ArrayList<>();
        for (Unread rule : rules) {
            for (RuleOutline outline : rule.mayReplace(opcode) ? rule.outlines() : List.<RuleOutline>of()) {
                if (outline.isFor(opcode)) {
                    found.add(outline);
                }
            }
        }
        return found;
    }

    public List<RuleTree> all(Stage stage) {
        return rules.stream()
                .flatMap(rule -> rule.trees().stream())
                .filter(tree -> tree.stages().contains(stage))
                .toList();
    }
}
