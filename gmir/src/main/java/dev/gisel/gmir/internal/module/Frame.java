package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The stack objects that a function's heading declares, by the text that refers to them. */
public final class Frame {
    private final Map<String, Yaml> objects = new HashMap<>();
    private final Map<String, String> references = new HashMap<>();

    private final Fields fields;

    public Frame(MachineFunction function) {
        fields = function.fields();
        declare("%stack.", function.fields().get("stack"));
        declare("%fixed-stack.", function.fields().get("fixedStack"));
    }

    public static Frame of(MachineFunction function) {
        return function.attachment(Frame.class, Frame::new);
    }

    private void declare(String prefix, Yaml list) {
        for (Yaml object : list.items()) {
            String bare = prefix + object.get("id").number(0);
            String name = object.get("name").text();
            String reference = name.isEmpty() ? bare : bare + "." + name;
            references.put(bare, reference);
            objects.put(reference, object);
        }
    }

    /** Declares a new stack object, and returns how operands spell it. */
    public String add(long size, long alignment) {
        Yaml stack = fields.get("stack");
        long id = 0;
        for (Yaml other : stack.items()) {
            id = Math.max(id, other.get("id").number(0) + 1);
        }
        Yaml object = Yaml.inlineMap()
                .with("id", Yaml.plain(id))
                .with("size", Yaml.plain(size))
                .with("alignment", Yaml.plain(alignment));
        fields.set("stack", stack.plus(object));
        Yaml info = fields.get("frameInfo");
        fields.set(
                "frameInfo",
                info.with(
                        "maxAlignment",
                        Yaml.plain(Math.max(alignment, info.get("maxAlignment").number(1)))));
        String reference = "%stack." + id;
        references.put(reference, reference);
        objects.put(reference, object);
        return reference;
    }

    /** Returns how operands spell the object with this id. */
    public Optional<String> reference(boolean fixed, long id) {
        return Optional.ofNullable(references.get((fixed ? "%fixed-stack." : "%stack.") + id));
    }

    /** Returns the entry, with its size and alignment, of the object that an operand spells so, or {@link Yaml#ABSENT}. */
    public Yaml object(String reference) {
        return objects.getOrDefault(reference, Yaml.ABSENT);
    }
}
