package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import java.util.ArrayList;
import java.util.List;

/**
 * The operands and modifiers of an instruction, which many share.
 *
 * @param preset the bits that are set unless a modifier says otherwise
 * @param ignored the bits that the disassembler passes over
 */
record Shape(List<Slot> slots, List<Modifier> modifiers, List<String> traits, long preset, long ignored) {
    static Shape parse(String line, Encoding encoding) {
        String[] row = line.split(" ", -1);
        List<Slot> slots = new ArrayList<>();
        for (String slot : FactTable.list(row[1])) {
            slots.add(Slot.parse(slot, encoding));
        }
        List<Modifier> modifiers = new ArrayList<>();
        for (String modifier : FactTable.list(row[2])) {
            modifiers.add(Modifier.parse(modifier, encoding));
        }
        return new Shape(
                slots,
                modifiers,
                FactTable.list(row[3]),
                Long.parseUnsignedLong(row[4], 16),
                Long.parseUnsignedLong(row[5], 16));
    }

    /** Returns the position of a modifier, or -1. */
    int indexOf(String modifier) {
        for (int index = 0; index < modifiers.size(); index++) {
            if (modifiers.get(index).name().equals(modifier)) {
                return index;
            }
        }
        return -1;
    }

    /** Returns the value of a modifier in an instruction, which is 0 if it has none. */
    int valueOf(String modifier, long word) {
        int index = indexOf(modifier);
        return index < 0 ? 0 : modifiers.get(index).in(word);
    }

    /** Returns what follows the name of a trait such as {@code scalars=2}, or empty. */
    String trait(String name) {
        for (String trait : traits) {
            if (trait.startsWith(name + "=")) {
                return trait.substring(name.length() + 1);
            }
        }
        return "";
    }

    boolean namesHalves() {
        for (Slot slot : slots) {
            if (slot.bits() == Short.SIZE) {
                return true;
            }
        }
        return false;
    }

    /** Whether {@code vcc} may be left out. */
    boolean hasTacitVcc() {
        return traits.contains("tacit-vcc");
    }

    /** Returns op_sel as it is written, where the third entry may have to repeat the fourth, for an accumulator. */
    int writtenHalves(int selected) {
        return traits.contains("echoes-half") ? selected | (selected & 8) >> 1 : selected;
    }
}
