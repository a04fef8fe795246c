package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Target;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The fields of a function's heading. Each is printed as written unless it was set. */
public final class Fields {
    private final Map<String, List<SourceLine>> written = new LinkedHashMap<>();
    private final Map<String, Yaml> parsed = new HashMap<>();

    /** Adds a field by its lines, the first of which starts with the key. Returns false if it is there already. */
    public boolean add(String key, List<SourceLine> lines) {
        return written.putIfAbsent(key, lines) == null;
    }

    /** Returns the lines of a field that has not been set, or none. */
    public List<SourceLine> written(String key) {
        return written.getOrDefault(key, List.of());
    }

    /** Returns the value, or {@link Yaml#ABSENT}. */
    public Yaml get(String key) {
        Yaml value = parsed.get(key);
        if (value == null) {
            List<SourceLine> lines = written.get(key);
            value = lines == null ? Yaml.ABSENT : YamlParser.valueOf(lines, FieldShape.ANY);
            parsed.put(key, value);
        }
        return value;
    }

    /** Reads the fields that are still as written, in their order, and refuses what the target's table does not allow. */
    public void check(Target target) {
        for (Map.Entry<String, List<SourceLine>> field : written.entrySet()) {
            FieldShape shape = Objects.requireNonNull(target.fields().part(field.getKey()));
            if (!shape.accepted().contains(field.getValue())) {
                Yaml value = YamlParser.valueOf(field.getValue(), shape);
                shape.check(value, target);
                shape.accepted().add(field.getValue());
                parsed.put(field.getKey(), value);
            }
        }
    }

    /** Returns the value and forgets the field, for one that the function holds in another form. */
    public Yaml take(String key) {
        Yaml value = get(key);
        set(key, Yaml.ABSENT);
        return value;
    }

    public void set(String key, Yaml value) {
        written.remove(key);
        parsed.put(key, value);
    }

    /** Prints the field if it is there, without comment lines: they may be CHECK lines, which must not match themselves. */
    public void print(String key, StringBuilder out) {
        List<SourceLine> lines = written.get(key);
        if (lines == null) {
            if (!get(key).isAbsent()) {
                get(key).printEntry(out, key, 0);
            }
            return;
        }
        int indent = lines.get(0).firstColumn() - 1;
        for (SourceLine line : lines) {
            out.append(indent == 0 ? line.text() : line.text().substring(Math.min(indent, line.firstColumn() - 1)))
                    .append('\n');
        }
    }
}
