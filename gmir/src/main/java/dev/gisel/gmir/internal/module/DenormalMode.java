package dev.gisel.gmir.internal.module;

import java.util.List;

/** How a function's attributes want denormal results and operands treated. */
public record DenormalMode(String output, String input) {
    public static final String ATTRIBUTE = "denormal-fp-math";
    public static final String FLOAT_ATTRIBUTE = "denormal-fp-math-f32";
    public static final List<String> TREATMENTS = List.of("ieee", "preserve-sign", "positive-zero", "dynamic");

    /** Returns the mode of 32-bit floats. A wrong value of either attribute is refused. */
    public static DenormalMode ofFloats(IrFunction function) {
        DenormalMode general = of(function, ATTRIBUTE);
        return function.attribute(FLOAT_ATTRIBUTE).isEmpty() ? general : of(function, FLOAT_ATTRIBUTE);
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
