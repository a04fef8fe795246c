package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.semantics.internal.value.Undecided;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the name of an image instruction says, and how its address lies in dwords.
 *
 * @param words the parts of the name, such as {@code SAMPLE}, {@code C} and {@code LZ}, without the shape
 */
record ImageOperation(List<String> words) {
    /** The kinds of image, in the order of their numbers in the {@code dim} field. */
    enum Shape {
        LINE("1d", 1, 1),
        PLANE("2d", 2, 2),
        VOLUME("3d", 3, 3),
        CUBE("cube", 3, 2),
        LINES("1darray", 2, 1),
        PLANES("2darray", 3, 2),
        SAMPLES("2dmsaa", 3, 2),
        PLANES_OF_SAMPLES("2darraymsaa", 4, 2);

        private final String word;
        private final int coordinates;
        private final int axes;

        Shape(String word, int coordinates, int axes) {
            this.word = word;
            this.coordinates = coordinates;
            this.axes = axes;
        }

        static Shape in(String intrinsic) {
            return Stream.of(values())
                    .filter(shape -> List.of(intrinsic.split("\\.", -1)).contains(shape.word))
                    .findFirst()
                    .orElseThrow(() -> Undecided.notModelled(intrinsic));
        }

        static Shape numbered(long number) {
            return values()[(int) number];
        }

        int number() {
            return List.of(values()).indexOf(this);
        }

        boolean hasLayers() {
            return this == CUBE || word.contains("array");
        }
    }

    /** Where a part of the address lies, in bits. */
    record Slot(int offset, int width) {}

    private static final Pattern OPCODE = Pattern.compile("IMAGE_(\\w+?)_V\\d+(_\\w+)?");

    static @Nullable ImageOperation of(String name) {
        Matcher opcode = OPCODE.matcher(name);
        String stem = opcode.matches()
                ? opcode.group(1).replace("GET_", "GET")
                : name.startsWith("image.") && !name.contains("bvh") ? name.substring("image.".length()) : "";
        return stem.isEmpty()
                ? null
                : new ImageOperation(Stream.of(Operands.asOpcode(stem).split("_", -1))
                        .filter(word -> !word.matches("[123]D.*|CUBE|G16"))
                        .filter(word -> !(word.equals("NORTN") && stem.startsWith("ATOMIC")))
                        .toList());
    }

    String name() {
        return "image-" + String.join("-", words).toLowerCase(Locale.ROOT);
    }

    boolean has(String word) {
        return words.contains(word);
    }

    boolean hasSampler() {
        return has("SAMPLE") || has("GATHER4") || has("GETLOD");
    }

    /** Whether {@code dmask} picks one channel, of which four values come back. */
    boolean gathers() {
        return has("GATHER4") || (has("MSAA") && !has("X"));
    }

    boolean hasGradients() {
        return has("D") || has("CD");
    }

    /** Whether the level of detail follows from the coordinates of the whole quad. */
    boolean looksAtQuad() {
        return hasSampler() && !hasGradients() && !has("L") && !has("LZ");
    }

    /** Each group starts a dword: the offset, the bias, the depth, the gradients in either direction, and the coordinates. */
    List<Slot> address(Shape shape, boolean hasShortCoordinates, boolean hasShortGradients) {
        List<Slot> slots = new ArrayList<>();
        addGroup(slots, has("O") ? 1 : 0, false);
        addGroup(slots, has("B") ? 1 : 0, hasShortCoordinates);
        addGroup(slots, has("C") ? 1 : 0, false);
        addGroup(slots, hasGradients() ? shape.axes : 0, hasShortGradients);
        addGroup(slots, hasGradients() ? shape.axes : 0, hasShortGradients);
        int level = has("L") || has("CL") || has("MIP") ? 1 : 0;
        addGroup(slots, has("GETRESINFO") ? 1 : shape.coordinates + level, hasShortCoordinates);
        return slots;
    }

    private static void addGroup(List<Slot> slots, int count, boolean isShort) {
        int start = slots.isEmpty() ? 0 : (slots.get(slots.size() - 1).offset / 32 + 1) * 32;
        int width = isShort ? 16 : 32;
        IntStream.range(0, count).forEach(index -> slots.add(new Slot(start + index * width, width)));
    }
}
