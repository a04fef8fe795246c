package dev.gisel.gmir.internal.pass;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The choices that passes heed.
 *
 * @param switches llc's further flags, by name without a dash; one that takes no value maps to "true"
 * @param extension what the user added to a pass, such as rules for the legalizer
 */
public record PassOptions(
        int optLevel,
        Map<String, String> switches,
        @Nullable Extension extension) {
    /** Known only to the pass that it is for. */
    public interface Extension {}

    public PassOptions(int optLevel, Map<String, String> switches) {
        this(optLevel, switches, null);
    }

    /** A switch for MIR that was just translated: a dynamic denormal mode, which MIR cannot hold, is in the attributes. */
    public static final String MODE_FROM_IR = "gisel-mode-from-ir";

    public static final PassOptions DEFAULT = new PassOptions(2, Map.of());

    public boolean isOn(String name) {
        String value = switches.get(name);
        return "true".equals(value) || "1".equals(value);
    }

    public String value(String name, String otherwise) {
        return switches.getOrDefault(name, otherwise);
    }
}
