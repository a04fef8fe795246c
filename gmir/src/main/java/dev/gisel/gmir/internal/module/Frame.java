package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stack objects that a function's heading declares. They are numbered anew as they are read, as in LLVM. */
public final class Frame {
    private static final String OWN = "%stack.";
    private static final String FIXED = "%fixed-stack.";

    private final Map<String, Yaml> objects = new HashMap<>();
    private final Map<String, String> references = new HashMap<>();

    private final Fields fields;

    private Frame(Fields fields, boolean reversesFixed) {
        this.fields = fields;
        boolean changed = declare(OWN, "stack", false);
        changed |= declare(FIXED, "fixedStack", reversesFixed);
        if (changed) {
            respell("frameInfo", "stackProtector");
            respell("frameInfo", "functionContext");
            respell("machineFunctionInfo", "scavengeFI");
        }
    }

    /** Reads the objects. LLVM counts the fixed ones from the last, so each reading turns their list round. */
    public static void read(MachineFunction function, boolean reversesFixed) {
        function.attachment(Frame.class, unused -> new Frame(function.fields(), reversesFixed));
    }

    public static Frame of(MachineFunction function) {
        return function.attachment(Frame.class, unused -> new Frame(function.fields(), false));
    }

    /** Returns whether any object got another number. */
    private boolean declare(String prefix, String field, boolean reverses) {
        List<Yaml> written = fields.get(field).items();
        List<Yaml> numbered = new ArrayList<>(written);
        if (reverses) {
            Collections.reverse(numbered);
        }
        boolean changed = reverses && written.size() > 1;
        for (int id = 0; id < numbered.size(); id++) {
            Yaml object = numbered.get(id);
            long writtenId = object.get("id").number(0);
            String name = object.get("name").text();
            String reference = prefix + id + (name.isEmpty() ? "" : "." + name);
            if (references.put(prefix + writtenId, reference) != null) {
                throw object.get("id").error(prefix + writtenId + " is declared twice");
            }
            objects.put(reference, object);
            changed |= writtenId != id;
            numbered.set(id, object.with("id", Yaml.plain(id)));
        }
        if (changed) {
            fields.set(field, Yaml.list(numbered));
        }
        return changed;
    }

    private void respell(String field, String key) {
        String reference = references.get(fields.get(field).get(key).text().replaceFirst("(\\.\\d+)\\..*", "$1"));
        if (reference != null) {
            fields.set(field, fields.get(field).with(key, Yaml.quoted(reference)));
        }
    }

    /** Declares a new stack object, and returns how operands spell it. */
    public String add(long size, long alignment) {
        Yaml stack = fields.get("stack");
        int id = stack.items().size();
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
        objects.put(OWN + id, object);
        return OWN + id;
    }

    /** Returns how operands spell the object to which the input gave this id. */
    public Optional<String> reference(boolean fixed, long writtenId) {
        return Optional.ofNullable(references.get((fixed ? FIXED : OWN) + writtenId));
    }

    /** Returns the entry, with its size and alignment, of the object that an operand spells so, or {@link Yaml#ABSENT}. */
    public Yaml object(String reference) {
        return objects.getOrDefault(reference, Yaml.ABSENT);
    }
}
