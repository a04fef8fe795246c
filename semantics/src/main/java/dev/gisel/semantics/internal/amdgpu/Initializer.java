package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.module.IrGlobal;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes that a global starts with. */
final class Initializer {
    private record Known(Map<IrGlobal, Optional<Initializer>> byGlobal) {}

    private static final Pattern CHARACTER = Pattern.compile("\\\\(\\p{XDigit}{2})|\\\\?(.)");

    private final IrModule module;

    /** Only those that a number sets: the rest are zero. */
    private final Map<Long, Value> bytes = new HashMap<>();

    private Initializer(IrModule module) {
        this.module = module;
    }

    /** Returns null if the global has none, or one that holds more than numbers. */
    static @Nullable Initializer of(MachineFunction function, IrGlobal global) {
        return function.attachment(Known.class, unused -> new Known(new HashMap<>()))
                .byGlobal
                .computeIfAbsent(global, unused -> {
                    Initializer initializer = new Initializer(function.ir().module());
                    return Optional.of(initializer).filter(each -> each.read(global.type(), 0));
                })
                .orElse(null);
    }

    Value byteAt(long offset) {
        return bytes.getOrDefault(offset, Value.of(8, 0));
    }

    /** Returns the type with which the words of a typed value start. */
    static String typeOf(List<String> words) {
        return words.size() > 1 && words.get(1).startsWith("addrspace(")
                ? words.get(0) + " " + words.get(1)
                : words.get(0);
    }

    private boolean read(String typed, long offset) {
        List<String> words = IrText.split(typed, ' ');
        String type = typeOf(words);
        int at = type.startsWith("ptr ") ? 2 : 1;
        TypeLayout layout = TypeLayout.of(module, type);
        if (layout == null || words.size() <= at) {
            return false;
        }
        String value = words.get(at);
        if (List.of("zeroinitializer", "undef", "poison", "false").contains(value)
                || (value.equals("null") && layout.size() == 8)) {
            return true;
        }
        if (value.startsWith("c\"")) {
            Matcher character = CHARACTER.matcher(value.substring(2, value.length() - 1));
            for (long next = offset; character.find(); next++) {
                String code = character.group(1);
                bytes.put(next, Value.of(8, code == null ? character.group(2).charAt(0) : Integer.parseInt(code, 16)));
            }
            return true;
        }
        if ("[{<".indexOf(value.charAt(0)) >= 0) {
            return !type.matches("<\\d+ x i[1-7]>") && readMembers(value, offset);
        }
        Value number = number(type, value.equals("true") ? "1" : value, (int) layout.size() * 8);
        for (int index = 0; number != null && index < layout.size(); index++) {
            bytes.put(offset + index, number.extract(8 * index, 8));
        }
        return number != null;
    }

    private boolean readMembers(String value, long start) {
        int bracket = value.startsWith("<{") ? 2 : 1;
        long offset = 0;
        for (String member : IrText.split(value.substring(bracket, value.length() - bracket), ',')) {
            TypeLayout layout = TypeLayout.of(module, member);
            if (layout == null) {
                return false;
            }
            offset = TypeLayout.alignUp(offset, bracket == 2 ? 1 : layout.align());
            if (!read(member, start + offset)) {
                return false;
            }
            offset += layout.size();
        }
        return true;
    }

    /** A float is written in decimal, as the bits of the double that equals it, or after a letter as its own bits. */
    private static @Nullable Value number(String type, String text, int width) {
        if (type.matches("i\\d+") && text.matches("-?\\d+")) {
            return Value.of(Bits.of(Integer.parseInt(type.substring(1)), new BigInteger(text)))
                    .zext(width);
        }
        if (text.matches("(0x[HR]|f0x)\\p{XDigit}+")) {
            return Value.of(Bits.of(width, new BigInteger(text.substring(3), 16)));
        }
        boolean isHex = text.matches("0x\\p{XDigit}{1,16}");
        if (!(isHex || text.matches("[-+]?\\d+\\.\\d*([eE][-+]?\\d+)?"))
                || !(type.equals("float") || type.equals("double"))) {
            return null;
        }
        double value = isHex
                ? Double.longBitsToDouble(Long.parseUnsignedLong(text.substring(2), 16))
                : Double.parseDouble(text);
        return Value.of(
                width, width == 64 ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value));
    }
}
