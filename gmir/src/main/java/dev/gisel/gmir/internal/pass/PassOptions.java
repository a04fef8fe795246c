package dev.gisel.gmir.internal.pass;

import java.util.Map;

/**
 * The choices that passes heed.
 *
 * @param switches llc's further flags, by name without a dash; one that takes no value maps to "true"
 */
public record PassOptions(int optLevel, Map<String, String> switches) {
    public static final PassOptions DEFAULT = new PassOptions(2, Map.of());

    public boolean isOn(String name) {
        String value = switches.get(name);
        return "true".equals(value) || "1".equals(value);
    }

    public String value(String name, String otherwise) {
        return switches.getOrDefault(name, otherwise);
    }
}
