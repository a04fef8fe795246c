package dev.gisel.mc.internal.amdgpu;

/**
 * An opcode in one encoding.
 *
 * @param name as it is printed, with {@code _e32} or {@code _e64} if it has both encodings
 * @param pseudo its opcode in MIR
 */
record Form(String name, Encoding encoding, int opcode, String pseudo, Shape shape) {
    static String withoutSuffix(String name) {
        return name.endsWith("_e32") || name.endsWith("_e64") ? name.substring(0, name.length() - 4) : name;
    }

    /** Returns the suffix that may be written, which for a few is not that of their encoding. */
    String suffix() {
        String odd = shape.trait("suffix");
        return !odd.isEmpty() ? odd : encoding.isLong() ? "_e64" : "_e32";
    }

    long fixedBits() {
        return encoding.prefix().bits() | encoding.field("op").holding(opcode);
    }
}
