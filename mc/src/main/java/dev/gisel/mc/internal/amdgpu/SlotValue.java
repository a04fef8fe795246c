package dev.gisel.mc.internal.amdgpu;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction has in one of its slots. */
sealed interface SlotValue {
    /** Vector registers from a number on, or a half of one. */
    record Vector(int number, int bits, boolean isHigh) implements SlotValue {
        static final int COUNT = 256;

        String name() {
            return bits > Integer.SIZE
                    ? "v[" + number + ":" + last() + "]"
                    : "v" + number + (bits == Integer.SIZE ? "" : isHigh ? ".h" : ".l");
        }

        int last() {
            return number + (bits - 1) / Integer.SIZE;
        }
    }

    /** Any other register, with its code in a source field. */
    record Scalar(String name, int code, int bits, OperandKind kind) implements SlotValue {}

    /**
     * A constant, as {@link ConstantType} holds it.
     *
     * @param isForced whether it is a literal even if an inline constant has its value
     */
    record Constant(long value, boolean isForced) implements SlotValue {}

    /** An attribute or a parameter of interpolation. */
    record Named(String name, int code) implements SlotValue {
        private static final String CHANNELS = "xyzw";
        private static final int ATTRIBUTES = 64;
        private static final int LAST_ATTRIBUTE = 32;
        private static final List<String> PARAMETERS = List.of("p10", "p20", "p0");

        static @Nullable Named attribute(int code) {
            return code % ATTRIBUTES > LAST_ATTRIBUTE
                    ? null
                    : new Named("attr" + code % ATTRIBUTES + "." + CHANNELS.charAt(code / ATTRIBUTES), code);
        }

        static @Nullable Named parameter(int code) {
            return code < PARAMETERS.size() ? new Named(PARAMETERS.get(code), code) : null;
        }

        static @Nullable Named find(String name) {
            if (name.matches("attr(0|[1-9][0-9]?)\\.[xyzw]")) {
                int number = Integer.parseInt(name, "attr".length(), name.indexOf('.'), 10);
                int channel = CHANNELS.indexOf(name.charAt(name.length() - 1));
                return number > LAST_ATTRIBUTE ? null : attribute(number + ATTRIBUTES * channel);
            }
            return PARAMETERS.contains(name) ? parameter(PARAMETERS.indexOf(name)) : null;
        }

        boolean isAttribute() {
            return !PARAMETERS.contains(name);
        }
    }
}
