package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a function's attributes want denormal results and operands treated. */
public record DenormalMode(String output, String input) {
    public static final String ATTRIBUTE = "denormal-fp-math";
    public static final String FLOAT_ATTRIBUTE = "denormal-fp-math-f32";
    public static final List<String> TREATMENTS = List.of("ieee", "preserve-sign", "positive-zero", "dynamic");

    /** From LLVM 23 on it takes the place of both, as in {@code denormal_fpenv(ieee, float: dynamic|preservesign)}. */
    private static final String ENVIRONMENT = "denormal_fpenv";

    private static final String TREATMENT = "(?:ieee|preservesign|positivezero|dynamic)";
    private static final String MODE = "(" + TREATMENT + "(?:\\|" + TREATMENT + ")?)";

    /** A class of its own, so that input without the attribute does not compile the pattern. */
    private static final class Environment {
        static final Pattern FORM = Pattern.compile(MODE + "?(?:(?:^|,)float:" + MODE + ")?");
    }

    /**
     * Leaves in the two string attributes what a release takes from the function and from the flags of their names.
     *
     * @param flags are by name, without a dash
     */
    public static void settle(IrFunction function, Release release, Map<String, String> flags) {
        if (function.hasAttribute(ENVIRONMENT)) {
            Matcher modes =
                    Environment.FORM.matcher(function.attribute(ENVIRONMENT).replaceAll("\\s", ""));
            if (!modes.matches()) {
                throw function.badAttribute(ENVIRONMENT, "its form is (ieee|preservesign, float: dynamic)");
            }
            function.setAttribute(ATTRIBUTE, respelled(modes.group(1)));
            function.setAttribute(FLOAT_ATTRIBUTE, respelled(modes.group(2)));
            return;
        }
        for (String attribute : List.of(ATTRIBUTE, FLOAT_ATTRIBUTE)) {
            if (release.isAtLeast(Release.LLVM_23) || !function.hasAttribute(attribute)) {
                function.setAttribute(attribute, flags.getOrDefault(attribute, ""));
            }
        }
    }

    private static String respelled(@Nullable String mode) {
        return mode == null
                ? ""
                : mode.replace('|', ',').replace("sign", "-sign").replace("zero", "-zero");
    }

    /** Returns the mode of 32-bit floats. A wrong value of either attribute is refused. */
    public static DenormalMode ofFloats(IrFunction function) {
        DenormalMode general = of(function, ATTRIBUTE);
        return function.attribute(FLOAT_ATTRIBUTE).isEmpty() ? general : of(function, FLOAT_ATTRIBUTE);
    }

    /** Returns the mode of all other floats. */
    public static DenormalMode ofOthers(IrFunction function) {
        return of(function, ATTRIBUTE);
    }

    private static DenormalMode of(IrFunction function, String attribute) {
        String[] words = function.attribute(attribute).split(",", 2);
        String output = words[0].isEmpty() ? "ieee" : words[0];
        String input = words.length == 1 || words[1].isEmpty() ? output : words[1];
        if (!TREATMENTS.contains(output) || !TREATMENTS.contains(input)) {
            throw function.badAttribute(attribute, "it takes one or two of " + String.join(", ", TREATMENTS));
        }
        return new DenormalMode(output, input);
    }

    public boolean isIeee() {
        return output.equals("ieee") && input.equals("ieee");
    }

    public boolean flushesInputs() {
        return input.equals("preserve-sign");
    }

    /** Whether the caller chooses, so that the function must leave the mode as it found it. */
    public boolean isDynamic() {
        return output.equals("dynamic") || input.equals("dynamic");
    }
}
