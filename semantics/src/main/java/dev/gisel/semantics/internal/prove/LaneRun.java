package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.generic.FastMath;
import dev.gisel.semantics.internal.value.FloatTerms;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Openings;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Program}: what it takes the unknowns to be, and the memory that it touches. */
final class LaneRun implements Openings {
    private static final int BYTE = 8;

    /** A load or store of the replaced instruction, or of the replacement. */
    record Access(
            Instr instr,
            Memory.Space space,
            Value address,
            int bytes,
            @Nullable Value stored) {}

    private final Program program;
    private final Map<String, Value> variables;
    private final Floats floats;
    private final @Nullable Solving solving;
    private final List<Access> accesses = new ArrayList<>();

    /** @param solving null on concrete values, which cannot use memory */
    LaneRun(Program program, Map<String, Value> variables, Floats floats, @Nullable Solving solving) {
        this.program = program;
        this.variables = variables;
        this.floats = floats;
        this.solving = solving;
    }

    List<Access> accesses() {
        return accesses;
    }

    @Override
    public Value flag(Instr instr, int flag) {
        List<String> needed =
                instr.hasFlag(flag) ? List.of() : program.openFlags(instr).get(flag);
        return needed == null
                ? Value.FALSE
                : needed.stream()
                        .map(name -> Objects.requireNonNull(variables.get(name)))
                        .reduce(Value.TRUE, Value::and);
    }

    @Override
    public Floats floats() {
        return floats;
    }

    @Override
    public void finish(Wave wave, Instr instr) {
        FloatTerms terms = floats.terms();
        if (terms != null) {
            terms.advance();
        }
        FastMath.applyAfter(wave, instr);
        if (instr.is(Generic.G_PTR_ADD)) {
            Offsets.applyAfter(wave, instr, variables);
        }
    }

    /** Anything may have been stored since a matched line before the last, so each of those has a memory of its own. */
    @Override
    public Value load(Instr instr, Memory.Space space, Value address, int bytes) {
        int earlier = program.placeAmongKept(instr);
        List<Value> loaded = new ArrayList<>();
        for (int index = 0; index < bytes; index++) {
            Value at = address.add(address.like(index));
            loaded.add(
                    earlier < 0
                            ? overwritten(initial(space.name(), at), space, at)
                            : initial(space.name() + earlier, at));
        }
        if (earlier < 0) {
            accesses.add(new Access(instr, space, address, bytes, null));
        }
        return Value.join(loaded);
    }

    @Override
    public void store(Instr instr, Memory.Space space, Value address, Value value) {
        accesses.add(new Access(instr, space, address, value.width() / BYTE, value));
    }

    private Value initial(String memory, Value address) {
        Value cell = Objects.requireNonNull(solving).element(memory, address, BYTE + 1);
        return cell.low(BYTE).poisonIf(cell.sign());
    }

    /** Returns what memory holds now. A byte that has been left alone is just bits. */
    Value byteAt(Memory.Space space, Value address) {
        return overwritten(initial(space.name(), address).withoutPoison(), space, address);
    }

    private Value overwritten(Value old, Memory.Space space, Value address) {
        Value held = old;
        for (Access access : accesses) {
            for (int index = 0; access.stored != null && access.space.equals(space) && index < access.bytes; index++) {
                held = access.address
                        .add(address.like(index))
                        .eq(address)
                        .select(access.stored.extract(BYTE * index, BYTE), held);
            }
        }
        return held;
    }
}
