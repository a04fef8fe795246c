package dev.gisel.gmir.internal.build;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SREM;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_UREM;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.InstrMap;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds an instruction of a block that already computes a value (CSE). Of equal instructions it knows the one recorded
 * first. It listens to the function until it is closed.
 */
public final class ReuseTable implements ChangeListener, AutoCloseable {
    private static final Set<Generic> CONSTANTS = EnumSet.of(G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF);
    private static final Set<Generic> ALL = EnumSet.of(
            G_CONSTANT,
            G_FCONSTANT,
            G_IMPLICIT_DEF,
            G_ADD,
            G_SUB,
            G_MUL,
            G_AND,
            G_OR,
            G_XOR,
            G_SHL,
            G_LSHR,
            G_ASHR,
            G_UDIV,
            G_SDIV,
            G_UREM,
            G_SREM,
            G_ZEXT,
            G_SEXT,
            G_ANYEXT,
            G_TRUNC,
            G_SEXT_INREG,
            G_PTR_ADD,
            G_SELECT,
            G_EXTRACT,
            G_UNMERGE_VALUES,
            G_BUILD_VECTOR,
            G_BUILD_VECTOR_TRUNC,
            G_FADD,
            G_FSUB,
            G_FMUL,
            G_FDIV,
            G_FABS,
            G_FMINNUM,
            G_FMAXNUM,
            G_FMINNUM_IEEE,
            G_FMAXNUM_IEEE);

    private static final class Entry {
        final Instr instr;
        int hash;
        boolean waiting;
        boolean listed;
        boolean excluded;

        @Nullable
        Entry sameHash;

        Entry(Instr instr) {
            this.instr = instr;
        }
    }

    private final MachineFunction function;
    private final Set<Generic> reused;
    private final IntObjectHashMap<Entry> byHash;
    private final InstrMap<Entry> byInstr = new InstrMap<>();
    private final Deque<Entry> waiting = new ArrayDeque<>();

    /** Without optimization, only constants and undefined values are reused. */
    public ReuseTable(MachineFunction function, boolean optimizing) {
        this.function = function;
        this.reused = optimizing ? ALL : CONSTANTS;
        byHash = new IntObjectHashMap<>(function.instrIdLimit() / 2);
        for (Block block : function.blocks()) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (reused.contains(instr.generic())) {
                    Entry entry = new Entry(instr);
                    byInstr.put(instr, entry);
                    list(entry);
                }
            }
        }
        function.addListener(this);
    }

    boolean reuses(Opcode opcode) {
        return opcode instanceof Generic generic && reused.contains(generic);
    }

    @Nullable
    Instr find(Block block, Opcode opcode, List<? extends Destination> results, List<Operand> sources, int flags) {
        listWaiting();
        return lookUp(hash(block, opcode, results, sources), block, opcode, results, sources, flags);
    }

    /** Keeps an instruction from being reused. */
    public void forget(Instr instr) {
        Entry entry = byInstr.get(instr);
        if (entry == null) {
            return;
        }
        entry.waiting = false;
        if (!entry.listed) {
            return;
        }
        entry.listed = false;
        Entry head = byHash.get(entry.hash);
        if (head != entry) {
            while (head.sameHash != entry) {
                head = Objects.requireNonNull(head.sameHash);
            }
            head.sameHash = entry.sameHash;
        } else if (entry.sameHash == null) {
            byHash.remove(entry.hash);
        } else {
            byHash.put(entry.hash, entry.sameHash);
        }
    }

    /** Keeps an instruction from being reused, even after it changes. */
    public void exclude(Instr instr) {
        forget(instr);
        Entry entry = byInstr.get(instr);
        if (entry != null) {
            entry.excluded = true;
        }
    }

    // A new instruction may still lack operands, so it waits for the next lookup.
    @Override
    public void inserted(Instr instr) {
        if (reuses(instr.opcode())) {
            Entry entry = byInstr.get(instr);
            if (entry == null) {
                entry = new Entry(instr);
                byInstr.put(instr, entry);
            }
            entry.waiting = !entry.excluded;
            waiting.push(entry);
        }
    }

    @Override
    public void erasing(Instr instr) {
        forget(instr);
        byInstr.remove(instr);
    }

    @Override
    public void changed(Instr instr) {
        forget(instr);
        inserted(instr);
    }

    @Override
    public void close() {
        function.removeListener(this);
    }

    void listWaiting() {
        while (!waiting.isEmpty()) {
            Entry entry = waiting.pop();
            Instr instr = entry.instr;
            if (!entry.waiting || !instr.isInserted()) {
                continue;
            }
            entry.waiting = false;
            list(entry);
        }
    }

    private void list(Entry entry) {
        Instr instr = entry.instr;
        int defCount = instr.defCount();
        int hash = seed(instr.block(), instr.opcode(), defCount == 0 ? LLT.NONE : instr.type(0));
        for (int index = defCount; index < instr.operandCount(); index++) {
            hash = mix(hash, instr.operand(index));
        }
        entry.hash = hash;
        if (!byHash.containsKey(hash)
                || lookUp(
                                hash,
                                instr.block(),
                                instr.opcode(),
                                instr.results(),
                                instr.operands().subList(defCount, instr.operandCount()),
                                instr.flags())
                        == null) {
            entry.sameHash = byHash.put(hash, entry);
            entry.listed = true;
        }
    }

    private static int hash(Block block, Opcode opcode, List<? extends Destination> results, List<Operand> sources) {
        int hash = seed(block, opcode, results.isEmpty() ? LLT.NONE : Builder.typeOf(results.get(0)));
        for (int index = 0; index < sources.size(); index++) {
            hash = mix(hash, sources.get(index));
        }
        return hash;
    }

    private static int seed(Block block, Opcode opcode, LLT result) {
        return (block.number() * 65599 + (opcode instanceof Generic generic ? generic.ordinal() : 0)) * 1031
                + result.size();
    }

    private static int mix(int hash, Operand source) {
        return hash * 65599 + source.valueHash();
    }

    private @Nullable Instr lookUp(
            int hash,
            Block block,
            Opcode opcode,
            List<? extends Destination> results,
            List<Operand> sources,
            int flags) {
        for (Entry entry = byHash.get(hash); entry != null; entry = entry.sameHash) {
            Instr instr = entry.instr;
            if (instr.is(opcode)
                    && instr.block() == block
                    && instr.flags() == flags
                    && computes(instr, results, sources)) {
                return instr;
            }
        }
        return null;
    }

    private static boolean computes(Instr instr, List<? extends Destination> results, List<Operand> sources) {
        if (instr.operandCount() != results.size() + sources.size()) {
            return false;
        }
        for (int index = 0; index < sources.size(); index++) {
            if (!instr.operand(results.size() + index).sameAs(sources.get(index))) {
                return false;
            }
        }
        for (int index = 0; index < results.size(); index++) {
            LLT wanted = Kinds.usual(
                    instr.function(), instr.opcode(), index, Builder.kindedTypeOf(results.get(index)), sources);
            if (!isOfKind(instr.reg(index), results.get(index))
                    || (instr.function().release().hasKinds() && Kinds.of(instr.reg(index)) != wanted)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isOfKind(Reg reg, Destination kind) {
        Bank bank = kind instanceof Reg model ? model.bank() : kind instanceof Bank.Typed typed ? typed.bank() : null;
        RegClass regClass =
                kind instanceof Reg model ? model.regClass() : kind instanceof RegClass given ? given : null;
        return reg.type() == Builder.typeOf(kind) && reg.bank() == bank && reg.regClass() == regClass;
    }
}
