package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a field of a function's heading may hold, as the tables {@code fields.txt} say.
 *
 * <p>A row is a path, a kind, and perhaps {@code required}, or {@code either} where a map needs exactly one of the keys so
 * marked. {@code *} in a path stands for the items of a list. {@code one-of} lists its words after a colon, and
 * {@code register} the classes or registers that it takes. {@code =KEY} repeats a sibling. A row that ends in {@code from-N} or {@code before-N} holds for just those releases.
 */
public final class FieldShape {
    /** Takes anything. */
    static final FieldShape ANY = new FieldShape("any", List.of());

    private static final String ITEMS = "*";

    /** The fields that every target has. */
    public static final FieldShape COMMON = read(Release.ALL.get(Release.ALL.size() - 1), FieldShape.class);

    private final String kind;
    private final List<String> choices;
    private final Map<String, FieldShape> parts = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();
    private final List<String> either = new ArrayList<>();
    private final RecentTexts accepted = new RecentTexts();

    private FieldShape(String kind, List<String> choices) {
        this.kind = kind;
        this.choices = choices;
    }

    /** Returns the common fields, with those of the table beside a target's class. */
    public static FieldShape ofTarget(Class<? extends Target> target, Release release) {
        return read(release, FieldShape.class, target);
    }

    private static FieldShape read(Release release, Class<?>... owners) {
        FieldShape root = new FieldShape("map", List.of());
        for (Class<?> owner : owners) {
            try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream("fields.txt"))) {
                for (String row : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0)) {
                    String[] words = row.split(" ", -1);
                    String last = words[words.length - 1];
                    boolean isFrom = last.startsWith("from-");
                    if (isFrom || last.startsWith("before-")) {
                        if (isFrom == release.number() >= Integer.parseInt(last.substring(last.indexOf('-') + 1))) {
                            root.add(Arrays.copyOf(words, words.length - 1));
                        }
                    } else if (!row.startsWith("#")) {
                        root.add(words);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return root;
    }

    private void add(String[] row) {
        String[] path = row[0].split("\\.", -1);
        FieldShape parent = this;
        for (int index = 0; index < path.length - 1; index++) {
            parent = Objects.requireNonNull(parent.part(path[index]), row[0]);
        }
        String key = path[path.length - 1];
        String[] kind = row[1].split(":", -1);
        parent.parts.put(
                key,
                row[1].startsWith("=")
                        ? Objects.requireNonNull(parent.part(row[1].substring(1)), row[1])
                        : new FieldShape(kind[0], kind.length == 1 ? List.of() : List.of(kind[1].split(",", -1))));
        if (row.length > 2) {
            (row[2].equals("either") ? parent.either : parent.required).add(key);
        }
    }

    /** Returns a map's keys in the table's order. */
    public Set<String> keys() {
        return parts.keySet();
    }

    /** Returns the shape of an entry, or null if this is a map without such a key. */
    public @Nullable FieldShape part(String key) {
        FieldShape part = parts.get(key);
        return part != null || kind.equals("map") ? part : ANY;
    }

    RecentTexts accepted() {
        return accepted;
    }

    FieldShape item() {
        return parts.getOrDefault(ITEMS, ANY);
    }

    /** Refuses a value of another kind, or one that lacks a key. What it holds is checked too. */
    void check(Yaml value, Target target) {
        switch (kind) {
            case "any" -> {}
            case "map" -> checkMap(value, target);
            case "list" -> {
                for (Yaml item : value.items()) {
                    item().check(item, target);
                }
            }
            default -> {
                if (!value.isScalar() || !accepts(value, target)) {
                    throw value.error("expected " + description()
                            + (value.text().isEmpty() ? "" : ", not '" + value.text() + "'"));
                }
            }
        }
    }

    private void checkMap(Yaml value, Target target) {
        Map<String, Yaml> entries = value.entries();
        for (String key : required) {
            if (!entries.containsKey(key)) {
                throw value.error("'" + key + "' is missing here");
            }
        }
        int given = 0;
        for (String key : either) {
            given += entries.containsKey(key) ? 1 : 0;
        }
        if (!either.isEmpty() && given != 1) {
            throw value.error("expected either '" + String.join("' or '", either) + "'");
        }
        for (Map.Entry<String, Yaml> entry : entries.entrySet()) {
            parts.getOrDefault(entry.getKey(), ANY).check(entry.getValue(), target);
        }
    }

    private boolean accepts(Yaml value, Target target) {
        String text = value.text();
        return switch (kind) {
            case "text" -> true;
            case "bool" -> value.bool(true) == value.bool(false);
            case "signed" -> IrText.integer(text).isPresent();
            case "unsigned" -> !text.startsWith("-") && IrText.integer(text).isPresent();
            case "alignment" -> isAlignment(text);
            case "alignment-or-0" -> text.equals("0") || isAlignment(text);
            case "one-of" -> choices.contains(text);
            case "register" -> isRegister(text, target);
            case "register-or-empty" -> text.isEmpty() || isRegister(text, target);
            default -> throw new IllegalStateException("no kind of field is called " + kind);
        };
    }

    private static boolean isAlignment(String text) {
        return !text.startsWith("0") && Long.bitCount(IrText.integer(text).orElse(0)) == 1;
    }

    private boolean isRegister(String text, Target target) {
        Reg reg = text.startsWith("$") ? target.register(text.substring(1)) : null;
        if (reg == null) {
            return text.equals("$noreg") && choices.isEmpty();
        }
        if (choices.isEmpty() || choices.contains(text.substring(1))) {
            return true;
        }
        RegClass regClass = target.regClass(choices.get(0));
        return regClass != null && regClass.contains(reg.span());
    }

    private String description() {
        return switch (kind) {
            case "text" -> "one value";
            case "bool" -> "true or false";
            case "signed" -> "a number";
            case "unsigned" -> "a number from 0 up";
            case "alignment", "alignment-or-0" -> "a power of two in decimal";
            case "one-of" -> "one of " + String.join(", ", choices);
            default -> choices.isEmpty() ? "a physical register" : "a register of class " + choices.get(0);
        };
    }
}
