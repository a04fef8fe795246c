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

    private final class Unread {
        final String file;
        final List<String> lines;
        final int first;
        final String text;
        volatile @Nullable List<RuleTree> trees;

        Unread(String file, List<String> lines, int first, int end) {
            this.file = file;
            this.lines = lines;
            this.first = first;
            this.text = String.join("\n", lines.subList(first, end));
        }

        List<RuleTree> trees() {
            List<RuleTree> known = trees;
            if (known == null) {
                known = parser().choices(words -> true);
                trees = known;
            }
            return known;
        }

        /** Returns the trees that may be for a subject: those whose last matched line names it. */
        List<RuleTree> treesNaming(String subject) {
            String root = rootLine();
            if (root.isEmpty() || root.contains(subject)) {
                return trees();
            }
            return parser().choices(words -> {
                for (Map.Entry<String, String> word : words.entrySet()) {
                    if (word.getValue().contains(subject) && root.contains(word.getKey())) {
                        return true;
                    }
                }
                return false;
            });
        }

        /** Returns the line before {@code when} or {@code into}, or empty if the rule is not laid out so. */
        private String rootLine() {
            String previous = "";
            for (String line : text.split("\n", -1)) {
                String words = line.strip();
                if (words.startsWith("when ") || words.startsWith("into")) {
                    return text.contains(" match") ? previous : "";
                }
                previous = words.isEmpty() || words.startsWith("#") ? previous : words;
            }
            return "";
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
                    for (RuleTree tree : intrinsic.isEmpty() ? rule.treesNaming(opcode.name()) : rule.trees()) {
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

    public List<RuleTree> all(Stage stage) {
        return rules.stream()
                .flatMap(rule -> rule.trees().stream())
                .filter(tree -> tree.stages().contains(stage))
                .toList();
    }
}
