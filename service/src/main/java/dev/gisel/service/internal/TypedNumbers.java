package dev.gisel.service.internal;

import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kernel's argument as {@code --arg} spells it: {@code TYPE[COUNT]:VALUES}, where either of the last two may be left out. */
record TypedNumbers(char kind, int width, ByteBuffer bytes) {
    private static final Pattern FORM = Pattern.compile(
            "(?s)(?<kind>[iu](?=8|16|32|64)|f(?=32|64))(?<width>8|16|32|64)(\\[(?<count>[1-9][0-9]{0,8})])?(:(?<values>.+))?");
    private static final int MOST_BYTES = 1 << 22;

    static TypedNumbers parse(String text, Console console) throws IOException {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new UsageError(
                    "--arg cannot be '" + text + "'",
                    "write i32:7, f32:1,2.5, u8:@FILE or f64[100]; the types are i8 to i64, u8 to u64, f32 and f64");
        }
        char kind = form.group("kind").charAt(0);
        int width = Integer.parseInt(form.group("width"));
        String listed = Objects.requireNonNullElse(form.group("values"), "0");
        listed =
                listed.startsWith("@") ? new String(console.read(listed.substring(1)), StandardCharsets.UTF_8) : listed;
        String[] values = listed.replace("\uFEFF", "").strip().split("\\s*,\\s*|\\s+", -1);
        long count = form.group("count") == null ? values.length : Long.parseLong(form.group("count"));
        if (count < values.length || count * width / 8 > MOST_BYTES) {
            throw new UsageError(
                    "--arg " + text + " has too many values",
                    count < values.length ? "" : "an argument may take up to " + MOST_BYTES + " bytes");
        }
        byte[] bytes = new byte[(int) count * width / 8];
        for (int index = 0; index < count; index++) {
            long bits = bitsOf(kind, width, values[index % values.length]);
            for (int part = 0; part < width / 8; part++) {
                bytes[index * width / 8 + part] = (byte) (bits >>> (8 * part));
            }
        }
        return new TypedNumbers(kind, width, ByteBuffer.wrap(bytes));
    }

    private static long bitsOf(char kind, int width, String text) {
        if (kind != 'f') {
            return RunFlags.number(text, width, "" + kind + width).asUnsigned();
        }
        try {
            return width == 32
                    ? Float.floatToRawIntBits(Float.parseFloat(text))
                    : Double.doubleToRawLongBits(Double.parseDouble(text));
        } catch (NumberFormatException e) {
            throw new UsageError("'" + text + "' is no number, in f" + width, "floats are decimal, NaN or Infinity");
        }
    }

    /** Prints one element of this type. */
    String spell(Value element) {
        if (!element.isReliable()) {
            // A NaN has any payload, so some of its bits are never defined.
            boolean isNaN = kind == 'f'
                    && element.extract(width == 32 ? 22 : 51, width == 32 ? 9 : 12)
                            .not()
                            .isReliable()
                    && spell(element.bits()).equals("NaN");
            return isNaN ? "NaN" : element.poisonBits().isZero() ? "undefined" : "poison";
        }
        return spell(element.bits());
    }

    private String spell(Bits bits) {
        return switch (kind) {
            case 'i' -> bits.signed().toString();
            case 'u' -> bits.unsigned().toString();
            default ->
                width == 32
                        ? Float.toString(Float.intBitsToFloat((int) bits.asUnsigned()))
                        : Double.toString(Double.longBitsToDouble(bits.asUnsigned()));
        };
    }
}
