package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.internal.analysis.Assignments;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A variable that some blocks assign at their ends. Reading it inserts the phis that keep the function in SSA form. */
final class SsaVariable {
    /** The value with which a block starts or ends: a register, another such value, or a phi that may yet prove needless. */
    private static final class Value {
        final Block block;
        final List<Value> incoming = new ArrayList<>(2);

        @Nullable
        Reg reg;

        @Nullable
        Value sameAs;

        Value(Block block) {
            this.block = block;
        }

        Value resolved() {
            Value root = this;
            while (root.sameAs != null) {
                root = root.sameAs;
            }
            for (Value at = this; at.sameAs != null; ) {
                Value next = at.sameAs;
                at.sameAs = root;
                at = next;
            }
            return root;
        }

        Reg reg() {
            return Objects.requireNonNull(resolved().reg);
        }
    }

    /** Once a reading has walked over so many blocks, it pays to find out which it can leap over. */
    private static final int NEAR = 32;

    private final Builder build;
    private final Supplier<Reg> newReg;
    private final Map<Block, Value> atEnds = new HashMap<>();
    private final Set<Block> assigning = new HashSet<>();

    private final Uniformity flow;
    private @Nullable Assignments far;

    SsaVariable(Builder build, Supplier<Reg> newReg, Uniformity flow) {
        this.flow = flow;
        this.build = build;
        this.newReg = newReg;
    }

    void assign(Block block, Reg reg) {
        Value value = new Value(block);
        value.reg = reg;
        atEnds.put(block, value);
        assigning.add(block);
    }

    Reg assigned(Block block) {
        return Objects.requireNonNull(atEnds.get(block)).reg();
    }

    Reg onEntry(Block block) {
        List<Value> open = new ArrayList<>();
        Value wanted;
        if (assigning.contains(block)) {
            wanted = new Value(block);
            open.add(wanted);
        } else {
            wanted = atEnd(block, open);
        }
        for (int index = 0; index < open.size(); index++) {
            // In other flow, leaping would leave other phis than walking does.
            if (far == null && open.size() > NEAR && flow.cycles().arePlain()) {
                far = new Assignments(block.function().entry(), assigning, flow.dominators());
                // A walk that is half done would hide that some phis are needless.
                open.forEach(value -> atEnds.remove(value.block, value));
                return onEntry(block);
            }
            for (Block source : sourcesOf(open.get(index).block)) {
                open.get(index).incoming.add(atEnd(source, open));
            }
        }
        dropNeedlessPhis(open);
        open.removeIf(value -> value.sameAs != null);
        for (Value value : open) {
            value.reg = newReg.get();
        }
        for (Value value : open) {
            define(value);
        }
        return wanted.reg();
    }

    /** Returns the blocks whose last values the block may start with. */
    private List<Block> sourcesOf(Block block) {
        Block entry = block.function().entry();
        return far == null || block == entry || far.meetIn(block)
                ? block.predecessors()
                : List.of(far.lastBefore(block));
    }

    private Value atEnd(Block block, List<Value> open) {
        Value value = atEnds.get(block);
        if (value == null) {
            value = new Value(block);
            atEnds.put(block, value);
            open.add(value);
        }
        return value;
    }

    private static void dropNeedlessPhis(List<Value> open) {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int index = open.size() - 1; index >= 0; index--) {
                Value phi = open.get(index);
                if (phi.sameAs == null) {
                    phi.sameAs = onlyIncoming(phi);
                    changed |= phi.sameAs != null;
                }
            }
        }
    }

    private static @Nullable Value onlyIncoming(Value phi) {
        Value only = null;
        for (Value incoming : phi.incoming) {
            Value value = incoming.resolved();
            if (value != phi) {
                if (only != null && only != value) {
                    return null;
                }
                only = value;
            }
        }
        return only;
    }

    private void define(Value value) {
        Block block = value.block;
        if (value.incoming.isEmpty()) {
            build.moveTo(block, assigning.contains(block) ? block.firstTerminator() : block.firstNonPhi())
                    .emit(Generic.IMPLICIT_DEF, value.reg());
            return;
        }
        Instr phi = build.detached(Generic.PHI).addDef(value.reg());
        for (int index = 0; index < value.incoming.size(); index++) {
            phi.addUse(value.incoming.get(index).reg())
                    .add(Operand.of(block.predecessors().get(index)));
        }
        block.insert(phi, block.first());
    }
}
