package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.util.List;
import java.util.Map;

/**
 * What the text of a built-in rule tells before it is parsed, for one choice of its {@code each} lines. The rule must be
 * laid out with {@code when} and {@code into} at the start of a line.
 */
public final class RuleOutline {
    private final BuiltInRules.Unread rule;
    private final Map<String, String> words;
    private final List<String> matched;
    private final String root;

    RuleOutline(BuiltInRules.Unread rule, Map<String, String> words, List<String> matched) {
        this.rule = rule;
        this.words = words;
        this.matched = matched;
        this.root = line(matched.size() - 1);
    }

    public String name() {
        return rule.text.substring("rule ".length(), rule.text.indexOf(" in "));
    }

    public String place() {
        return rule.file + ":" + (rule.first + 1);
    }

    /** Returns the bank of the replaced result as it is written, or empty. */
    public String bank() {
        int colon = root.indexOf(':');
        int bracket = root.indexOf('(');
        return colon >= 0 && bracket > colon && bracket < root.indexOf('=') ? root.substring(colon + 1, bracket) : "";
    }

    /** Returns the size of the replaced result if its type is written as a plain scalar, and else 0. */
    public int size() {
        String type = bank().isEmpty() ? "" : root.substring(root.indexOf('(') + 1, root.indexOf(')'));
        return Literals.isNumbered(type, "s", 4) ? Integer.parseInt(type.substring(1)) : 0;
    }

    /** Returns the opcode that one source of the replaced instruction must come from, or empty. */
    public String feeder() {
        String opcode = "";
        // Some later line reads each line, and constants read nothing.
        for (int index = matched.size() - 2; index >= 0 && (opcode.isEmpty() || opcode.equals("G_CONSTANT")); index--) {
            opcode = opcodeOf(line(index));
        }
        return opcode;
    }

    public RuleTree tree() {
        return rule.tree(words);
    }

    boolean isFor(Opcode opcode) {
        return opcodeOf(root).equals(opcode.name());
    }

    private String line(int index) {
        return words.isEmpty() ? matched.get(index) : RuleText.replaced(matched.get(index), 0, words);
    }

    private static String opcodeOf(String line) {
        int start = line.indexOf("G_");
        int end = line.indexOf(' ', start);
        return start < 0 ? "" : line.substring(start, end < 0 ? line.length() : end);
    }
}
