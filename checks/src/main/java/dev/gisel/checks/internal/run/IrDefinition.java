package dev.gisel.checks.internal.run;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the line of LLVM IR on which a function's definition starts. */
public final class IrDefinition {
    private static final Pattern START = Pattern.compile("\\s*define\\s[^@]*@(?:\"([^\"]*)\"|([-\\w$.]+))");

    private IrDefinition() {}

    /** Returns the function's name, without quotes. */
    public static Optional<String> nameIn(String line) {
        Matcher start = START.matcher(line);
        return start.lookingAt() ? Optional.of(start.group(start.group(1) == null ? 2 : 1)) : Optional.empty();
    }
}
