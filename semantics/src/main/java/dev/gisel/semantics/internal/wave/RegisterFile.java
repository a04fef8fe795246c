package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of virtual and physical registers. A scalar register has one value, whatever the lane. */
final class RegisterFile {
    private static final int DWORD = 32;
    private static final Value ZERO = Value.of(DWORD, 0);

    /** A virtual register, or a dword of the physical ones. */
    private static final class Cell {
        final int width;
        final @Nullable Value[] values;
        /** What an unwritten lane holds. Most lanes are idle, and never ask. */
        List<Bits> given = List.of();

        long writtenLanes;

        Cell(int width, int lanes) {
            this.width = width;
            values = new Value[lanes];
        }

        @Nullable
        Value get(int lane) {
            int index = values.length == 1 ? 0 : lane % values.length;
            if (values[index] == null && !given.isEmpty()) {
                values[index] = Value.of(given.get(index % given.size()));
            }
            return values[index];
        }

        void set(int lane, Value value) {
            values[values.length == 1 ? 0 : lane % values.length] = value;
            writtenLanes |= values.length == 1 ? -1 : 1L << lane;
        }
    }

    /** Where a physical register that is storage lies. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Storage(Cell[] dwords, int offset, int size) {}

    private final Wave wave;
    private @Nullable Cell[] virtuals;
    private final Map<String, Map<Integer, Cell>> files;
    private final Map<Reg, Storage> physicals;

    /** A callee shares the physical registers of its caller. */
    RegisterFile(Wave wave, @Nullable RegisterFile caller) {
        this.wave = wave;
        virtuals = new Cell[wave.function().regs().size()];
        files = caller == null ? new HashMap<>() : caller.files;
        physicals = caller == null ? new LinkedHashMap<>() : caller.physicals;
    }

    /** Returns the physical registers that have been given a value, among others that were only read. */
    List<Reg> touched() {
        return List.copyOf(physicals.keySet());
    }

    /** Returns the number of bits that the register holds. */
    int widthOf(Reg reg) {
        return reg.isVirtual() ? cellOf(reg).width : reg.size();
    }

    private Cell cellOf(Reg virtual) {
        if (virtual.number() >= virtuals.length) {
            virtuals = Arrays.copyOf(virtuals, 2 * virtual.number() + 1);
        }
        Cell cell = virtuals[virtual.number()];
        if (cell == null) {
            boolean isPerLane = wave.model().isPerLane(virtual);
            boolean isMask = wave.model().isLaneMask(virtual)
                    || (virtual.size() == 1 && !virtual.type().isValid() && !isPerLane);
            cell = new Cell(isMask ? wave.lanes() : virtual.size(), isPerLane ? wave.lanes() : 1);
            virtuals[virtual.number()] = cell;
        }
        return cell;
    }

    private @Nullable Storage storageOf(Reg physical) {
        Storage storage = physicals.get(physical);
        if (storage == null && wave.model().isStorage(physical)) {
            Span span = physical.span();
            Map<Integer, Cell> file = files.computeIfAbsent(span.file(), unused -> new HashMap<>());
            int lanes = wave.model().isPerLane(physical) ? wave.lanes() : 1;
            Cell[] dwords = new Cell[(span.offset() % DWORD + span.size() + DWORD - 1) / DWORD];
            for (int index = 0; index < dwords.length; index++) {
                dwords[index] = file.computeIfAbsent(span.offset() / DWORD + index, unused -> new Cell(DWORD, lanes));
            }
            storage = new Storage(dwords, span.offset() % DWORD, span.size());
            physicals.put(physical, storage);
        }
        return storage;
    }

    Value read(Reg reg, int lane) {
        if (reg.isVirtual()) {
            Cell cell = cellOf(reg);
            Value value = cell.get(lane);
            return value == null ? wave.undefined(cell.width) : value;
        }
        Storage storage = storageOf(reg);
        if (storage == null) {
            return wave.model().readSpecial(wave, reg);
        }
        Value whole = dword(storage.dwords[0], lane);
        for (int index = 1; index < storage.dwords.length; index++) {
            whole = whole.below(dword(storage.dwords[index], lane));
        }
        return whole.extract(storage.offset, storage.size);
    }

    private static Value dword(Cell cell, int lane) {
        Value value = cell.get(lane);
        return value == null ? ZERO : value;
    }

    /** Writes a value, fitted to the register. */
    void write(Reg reg, int lane, Value value) {
        if (reg.isVirtual()) {
            Cell cell = cellOf(reg);
            cell.set(lane, wave.fit(value, cell.width));
            return;
        }
        Storage storage = storageOf(reg);
        if (storage == null) {
            if (!wave.model().discardsWrites(reg)) {
                throw Undecided.notModelled("setting " + reg);
            }
            return;
        }
        Value fitted = wave.fit(value, storage.size);
        for (int index = 0; index < storage.dwords.length; index++) {
            Cell cell = storage.dwords[index];
            Value part = fitted.extract(DWORD * index, Math.min(DWORD, storage.size - DWORD * index));
            cell.set(lane, part.width() == DWORD ? part : dword(cell, lane).with(storage.offset, part));
        }
    }

    /** Gives a physical register its values at the start, which go to the lanes in turn. */
    void give(Reg reg, List<Bits> values) {
        boolean isPerLane = wave.model().isPerLane(reg);
        Storage storage = isPerLane && reg.isPhysical() && reg.size() == DWORD ? storageOf(reg) : null;
        if (storage != null && storage.dwords[0].writtenLanes == 0) {
            storage.dwords[0].given = values;
            return;
        }
        for (int lane = 0; lane < (isPerLane ? wave.lanes() : 1); lane++) {
            wave.write(reg, lane, Value.of(values.get(lane % values.size())));
        }
    }

    /** Returns lanes outside which a register surely holds what it was given. */
    long writtenLanes(Reg reg) {
        if (reg.isVirtual()) {
            return cellOf(reg).writtenLanes;
        }
        Storage storage = storageOf(reg);
        if (storage == null) {
            return -1;
        }
        long lanes = 0;
        for (Cell cell : storage.dwords) {
            lanes |= cell.writtenLanes;
        }
        return lanes;
    }
}
