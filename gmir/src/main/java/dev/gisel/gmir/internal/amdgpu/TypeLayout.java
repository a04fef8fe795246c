package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.IrText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes that a value of an IR type takes in AMDGPU's memory, padding included, and their alignment. */
public record TypeLayout(long size, long align) {
    public static final String NAMED_BARRIER = "target(\"amdgcn.named.barrier\"";
    private static final int MAX_DEPTH = 64;

    /** Returns the layout of the type with which a text starts, or null if it has none. */
    public static @Nullable TypeLayout of(IrModule module, String text) {
        return of(module, text, 0);
    }

    private static @Nullable TypeLayout of(IrModule module, String text, int depth) {
        List<String> words = IrText.split(text.strip(), ' ');
        if (words.isEmpty() || depth > MAX_DEPTH) {
            return null;
        }
        String type = words.get(0);
        if (type.startsWith("%")) {
            return of(module, module.definition(type).replaceFirst("^type ", ""), depth + 1);
        }
        if (type.startsWith("{") || type.startsWith("<{")) {
            return ofStruct(module, type, depth);
        }
        if (type.startsWith("[")) {
            TypeLayout element = of(module, elementOf(type), depth + 1);
            return element == null ? null : new TypeLayout(element.size * countOf(type), element.align);
        }
        if (type.startsWith(NAMED_BARRIER)) {
            return new TypeLayout(16, 4);
        }
        boolean vector = type.startsWith("<");
        long bytes = ((vector ? countOf(type) * bitsOf(elementOf(type)) : bitsOf(text.strip())) + 7) / 8;
        long natural = Math.max(1, Long.highestOneBit(2 * bytes - 1));
        long align = vector || !type.startsWith("i") ? natural : Math.min(natural, 8);
        return bytes <= 0 ? null : new TypeLayout(alignUp(bytes, align), align);
    }

    private static @Nullable TypeLayout ofStruct(IrModule module, String type, int depth) {
        boolean packed = type.startsWith("<");
        String members = type.substring(type.indexOf('{') + 1, Math.max(type.indexOf('{') + 1, type.lastIndexOf('}')));
        long size = 0;
        long align = 1;
        for (String member : members.isBlank() ? List.<String>of() : IrText.split(members, ',')) {
            TypeLayout layout = of(module, member, depth + 1);
            if (layout == null) {
                return null;
            }
            size = alignUp(size, packed ? 1 : layout.align) + layout.size;
            align = packed ? 1 : Math.max(align, layout.align);
        }
        return new TypeLayout(alignUp(size, align), align);
    }

    private static long countOf(String sequence) {
        return IrText.leadingNumber(sequence.substring(1).strip());
    }

    private static String elementOf(String sequence) {
        int start = Math.min(sequence.indexOf('x') + 1, sequence.length() - 1);
        return sequence.substring(start, sequence.length() - 1).strip();
    }

    private static long bitsOf(String scalar) {
        String name = IrText.nameAt(scalar, 0);
        return switch (name) {
            case "half", "bfloat" -> 16;
            case "float" -> 32;
            case "double" -> 64;
            case "fp128" -> 128;
            case "ptr" ->
                AddressSpace.pointerSize(scalar.startsWith("ptr addrspace(") ? IrText.addressSpaceIn(scalar) : 0);
            default -> name.startsWith("i") ? IrText.leadingNumber(name.substring(1)) : 0;
        };
    }

    public static long alignUp(long offset, long align) {
        return (offset + align - 1) / align * align;
    }
}
