package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of virtual and physical registers. A scalar register has one value, whatever the lane. */
final class RegisterFile {
    private static final int DWORD = 32;

    private record Slot(String file, int dword) {}

    private final Wave wave;
    private final Map<Reg, @Nullable Value[]> virtuals = new HashMap<>();
    private final Map<Slot, @Nullable Value[]> physicals;
    private final Set<Reg> written;

    /** A callee shares the physical registers of its caller. */
    RegisterFile(Wave wave, @Nullable RegisterFile caller) {
        this.wave = wave;
        physicals = caller == null ? new HashMap<>() : caller.physicals;
        written = caller == null ? new LinkedHashSet<>() : caller.written;
    }

    /** Returns the physical registers that have been given a value. */
    List<Reg> written() {
        return List.copyOf(written);
    }

    /** Returns the number of bits that the register holds. */
    int widthOf(Reg reg) {
        return wave.model().isLaneMask(reg)
                        || (reg.size() == 1
                                && reg.isVirtual()
                                && !reg.type().isValid()
                                && !wave.model().isPerLane(reg))
                ? wave.lanes()
                : reg.size();
    }

    private @Nullable Value[] fresh(Reg reg) {
        return new Value[wave.model().isPerLane(reg) ? wave.lanes() : 1];
    }

    Value read(Reg reg, int lane) {
        if (reg.isVirtual()) {
            @Nullable Value[] values = virtuals.get(reg);
            Value value = values == null ? null : values[lane % values.length];
            return value == null ? wave.undefined(widthOf(reg)) : value;
        }
        if (!wave.model().isStorage(reg)) {
            return wave.model().readSpecial(wave, reg);
        }
        Span span = reg.span();
        List<Value> dwords = new ArrayList<>();
        for (int dword = span.offset() / DWORD; dword * DWORD < span.offset() + span.size(); dword++) {
            dwords.add(dword(new Slot(span.file(), dword), lane));
        }
        return Value.join(dwords).extract(span.offset() % DWORD, span.size());
    }

    private Value dword(Slot slot, int lane) {
        @Nullable Value[] values = physicals.get(slot);
        Value value = values == null ? null : values[lane % values.length];
        return value == null ? Value.of(DWORD, 0) : value;
    }

    /** Writes a value of the register's width. */
    void write(Reg reg, int lane, Value value) {
        if (reg.isVirtual()) {
            @Nullable Value[] values = virtuals.computeIfAbsent(reg, this::fresh);
            values[lane % values.length] = value;
            return;
        }
        if (!wave.model().isStorage(reg) && !wave.model().discardsWrites(reg)) {
            throw Undecided.notModelled("setting " + reg);
        }
        written.add(reg);
        Span span = reg.span();
        for (int offset = 0; offset < span.size(); offset += DWORD) {
            Slot slot = new Slot(span.file(), (span.offset() + offset) / DWORD);
            Value merged = dword(slot, lane)
                    .with(span.offset() % DWORD, value.extract(offset, Math.min(DWORD, span.size() - offset)));
            @Nullable Value[] values = physicals.computeIfAbsent(slot, unused -> fresh(reg));
            values[lane % values.length] = merged;
        }
    }
}
