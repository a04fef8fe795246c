package dev.gisel.checks.internal.filecheck;

import java.util.HashMap;
import java.util.Map;

/** The variables that a check file names. No name is both a string and a number, and a number keeps one format. */
final class Variables {
    private final Map<String, Variable> strings = new HashMap<>();
    private final Map<String, Variable> numbers = new HashMap<>();

    Variable string(String name) {
        Variable variable = strings.get(name);
        if (variable == null) {
            variable = new Variable(name, null);
            strings.put(name, variable);
        }
        return variable;
    }

    Variable defineString(String name) {
        requireOrdinary(name);
        if (numbers.containsKey(name)) {
            throw new Malformed(name + " is a numeric variable, and cannot be a string variable too");
        }
        Variable variable = string(name);
        variable.hasDefinition = true;
        return variable;
    }

    /** Returns the numeric variable of that name, which takes {@code format} if it is new. */
    Variable number(String name, NumberFormat format) {
        return numbers.computeIfAbsent(name, key -> new Variable(key, format));
    }

    Variable defineNumber(String name, NumberFormat format, int line) {
        requireOrdinary(name);
        Variable namesake = strings.get(name);
        if (namesake != null && namesake.hasDefinition) {
            throw new Malformed(name + " is a string variable, and cannot be a numeric variable too");
        }
        if (!numbers.containsKey(name)) {
            number(name, format).introducedOn = line;
        }
        Variable variable = number(name, format);
        if (variable.format != null && !variable.format.isSame(format)) {
            throw new Malformed(name + " already has the format " + variable.format + ", not " + format);
        }
        return variable;
    }

    private static void requireOrdinary(String name) {
        if (name.startsWith("@")) {
            throw new Malformed(name + " cannot be defined");
        }
    }
}
