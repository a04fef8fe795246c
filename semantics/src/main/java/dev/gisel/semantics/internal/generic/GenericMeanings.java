package dev.gisel.semantics.internal.generic;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one table of what generic opcodes mean. */
public final class GenericMeanings {
    private static final Map<Generic, Meaning> TABLE = new EnumMap<>(Generic.class);

    static {
        IntegerMeanings.addTo(TABLE);
        FloatMeanings.addTo(TABLE);
        StructureMeanings.addTo(TABLE);
        MemoryMeanings.addTo(TABLE);
        AtomicMeanings.addTo(TABLE);
        FloatReductions.addTo(TABLE);
    }

    private GenericMeanings() {}

    public static @Nullable Meaning of(Generic opcode) {
        return TABLE.get(opcode);
    }
}
