package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.analysis.Definitions;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which modes each instruction needs, as a dataflow problem. Every instruction and every block has two {@link Variable}s.
 * The instructions' own {@link Needs} are the lower bounds, and {@link #transfer} holds the equations.
 */
final class Demands {
    private static final int LONGEST_CHAIN = 12;
    private static final Variable[] VARIABLES = Variable.values();

    private enum Variable {
        /** The modes in which an instruction's effect is needed. */
        RESULT,
        /** The plain modes that are needed somewhere after an instruction. */
        AFTER,
        /** The plain modes that are needed from a block's start on. */
        ENTRY,
        /** The plain modes that are needed after a block. */
        EXIT;

        int at(int number) {
            return number * VARIABLES.length + ordinal();
        }
    }

    private final PassContext context;
    private final ModeSolver solver;
    private final @Nullable Instr[] instrs;
    private final @Nullable Block[] blocks;
    private final int[] barred;
    private final BitSet fillsInactiveLanes = new BitSet();
    private final Definitions definitions;
    private final Map<Mode, Definitions.Search> searches = new EnumMap<>(Mode.class);
    private final Map<Mode, Map<Instr, Instr>> firstReaders = new EnumMap<>(Mode.class);
    private final Map<Mode, Map<Instr, Instr>> askers = new EnumMap<>(Mode.class);
    private final Map<Mode, Instr> firstAskers = new EnumMap<>(Mode.class);
    private final Set<Reg> physicalSources = new HashSet<>();
    private int used;

    Demands(MachineFunction function, PassContext context) {
        this.context = context;
        definitions = new Definitions(function);
        instrs = new Instr[function.instrIdLimit()];
        blocks = new Block[function.blockNumberLimit()];
        barred = new int[instrs.length];
        solver = new ModeSolver(VARIABLES.length * Math.max(instrs.length, blocks.length));
        List<Instr> adaptable = new ArrayList<>();
        for (Block block : function.flowOrder()) {
            blocks[block.number()] = block;
            for (Instr instr : block) {
                context.pollCancellation();
                bound(instr, adaptable);
            }
        }
        for (Instr instr : adaptable) {
            solver.include(Variable.RESULT.at(instr.id()), used & Mode.WQM.bit());
        }
        solver.solve(this::transfer);
        for (Instr instr : adaptable) {
            fillsInactiveLanes.set(
                    instr.id(),
                    Role.of(instr) == Role.SET_INACTIVE
                            && (value(Variable.RESULT, instr) & Mode.STRICT) != 0
                            && !instr.operand(Role.INACTIVE_VALUE).has(Operand.UNDEF));
        }
    }

    /** Sets an instruction's lower bounds. It is adaptable if it wants whole quad mode only where that is used anyway. */
    private void bound(Instr instr, List<Instr> adaptable) {
        Needs needs = Needs.of(instr);
        instrs[instr.id()] = instr;
        barred[instr.id()] = needs.barred();
        for (Mode mode : (needs.all() & ~used) == 0 ? List.<Mode>of() : Mode.WIDEST_FIRST) {
            if (mode.in(needs.all())) {
                firstAskers.putIfAbsent(mode, instr);
            }
        }
        used |= needs.all();
        solver.include(Variable.RESULT.at(instr.id()), needs.own());
        solver.include(Variable.ENTRY.at(instr.block().number()), needs.ofBlock());
        toSources(instr, needs.ofSources());
        Role role = Role.of(instr);
        if (role == Role.SET_INACTIVE) {
            toDefinitions(instr.operand(Role.INACTIVE_VALUE), Mode.STRICT_WWM);
        }
        if (role == Role.SET_INACTIVE || role == Role.SOFT_WQM_MARK) {
            adaptable.add(instr);
        }
    }

    /** A need goes along values; and a plain one, which divergent control flow cannot regain, also back in time. */
    private void transfer(int variable, int gained) {
        context.pollCancellation();
        int number = variable / VARIABLES.length;
        switch (VARIABLES[variable % VARIABLES.length]) {
            case RESULT -> fromResult(Objects.requireNonNull(instrs[number]), gained & ~barred[number]);
            case AFTER -> fromAfter(Objects.requireNonNull(instrs[number]), gained);
            case ENTRY -> fromEntry(Objects.requireNonNull(blocks[number]), gained);
            case EXIT -> fromExit(Objects.requireNonNull(blocks[number]), gained);
        }
    }

    private void fromResult(Instr instr, int modes) {
        toSources(instr, modes);
        toAfter(instr.previous(), modes & Mode.PLAIN);
        solver.include(Variable.ENTRY.at(instr.block().number()), modes & Mode.PLAIN);
    }

    /** Helper lanes must take the branches, and keep the private memory, that later whole-quad work relies on. */
    private void fromAfter(Instr instr, int modes) {
        toAfter(instr.previous(), modes);
        if (instr.isTerminator()
                || (instr.is(OpcodeInfo.Trait.MAY_STORE)
                        && OpcodeKind.COUNTS_AS_VECTOR_MEMORY.includes(instr.opcode()))) {
            solver.include(Variable.RESULT.at(instr.id()), modes & Mode.WQM.bit());
        }
    }

    private void fromEntry(Block block, int modes) {
        for (Block predecessor : block.predecessors()) {
            solver.include(Variable.EXIT.at(predecessor.number()), modes);
        }
    }

    /** All successors are entered in the mode in which the block ends. */
    private void fromExit(Block block, int modes) {
        toAfter(block.last(), modes);
        solver.include(Variable.ENTRY.at(block.number()), modes);
        for (Block successor : block.successors()) {
            solver.include(Variable.ENTRY.at(successor.number()), modes);
        }
    }

    private void toAfter(@Nullable Instr instr, int modes) {
        if (instr != null) {
            solver.include(Variable.AFTER.at(instr.id()), modes);
        }
    }

    private void toSources(Instr instr, int modes) {
        for (Mode mode : Mode.WIDEST_FIRST) {
            for (Operand operand : mode.in(modes) ? instr.operands() : List.<Operand>of()) {
                toDefinitions(operand, mode);
            }
        }
    }

    private void toDefinitions(Operand source, Mode mode) {
        if (!Definitions.reads(source) || !LivenessFlags.isTracked(source.reg())) {
            return;
        }
        if (source.reg().isPhysical()) {
            physicalSources.add(source.reg());
        }
        searches.computeIfAbsent(mode, unused -> definitions.search())
                .sourcesOf(source, Definitions.piecesOf(source), found -> {
                    Instr def = found.instr();
                    if (solver.include(Variable.RESULT.at(def.id()), mode.bit())
                            && context.trace().isOn()
                            && def != source.instr()) {
                        firstReaders
                                .computeIfAbsent(mode, unused -> new HashMap<>())
                                .put(def, source.instr());
                        askers.computeIfAbsent(mode, unused -> new HashMap<>()).put(def, askerOf(source.instr(), mode));
                    }
                });
    }

    /** Instructions that were made since have no needs. */
    private int value(Variable variable, Instr instr) {
        return instr.id() < instrs.length ? solver.value(variable.at(instr.id())) : 0;
    }

    /** Returns the modes that the function asks for anywhere. */
    int used() {
        return used;
    }

    /** Returns the mode in which an instruction must run, if it has one. */
    @Nullable
    Mode demanded(Instr instr) {
        if (fillsInactiveLanes.get(instr.id())) {
            return Mode.STRICT_WWM;
        }
        for (Mode mode : Mode.WIDEST_FIRST) {
            if (mode.in(value(Variable.RESULT, instr) & ~forbidden(instr))) {
                return mode;
            }
        }
        return null;
    }

    int forbidden(Instr instr) {
        return instr.id() < barred.length ? barred[instr.id()] : 0;
    }

    int later(Instr instr) {
        return value(Variable.AFTER, instr);
    }

    int onEntry(Block block) {
        return solver.value(Variable.ENTRY.at(block.number()));
    }

    int onExit(Block block) {
        return solver.value(Variable.EXIT.at(block.number()));
    }

    /** Returns the physical registers through which a demand went. */
    Set<Reg> physicalSources() {
        return physicalSources;
    }

    /** Returns the instruction from which a demand came to this one, which may be itself. */
    private Instr askerOf(Instr instr, Mode mode) {
        return askers.getOrDefault(mode, Map.of()).getOrDefault(instr, instr);
    }

    /** Returns the instruction for whose sake a mode starts at a place, or null if no one instruction is the reason. */
    @Nullable
    Instr causeOf(Mode mode, @Nullable Instr place) {
        for (Instr instr = place; instr != null; instr = instr.next()) {
            if (mode == Mode.EXACT ? Mode.WQM.in(forbidden(instr)) : demanded(instr) == mode) {
                return askerOf(instr, mode);
            }
        }
        return firstAskers.get(mode);
    }

    /** Describes the chain of uses along which a demand reached an instruction. It is known only under a trace. */
    String chain(Instr instr, Mode mode) {
        StringBuilder chain = new StringBuilder();
        Map<Instr, Instr> readers = firstReaders.getOrDefault(mode, Map.of());
        Instr user = readers.get(instr);
        for (int length = 0; user != null && length < LONGEST_CHAIN; length++) {
            chain.append(length == 0 ? "it feeds " : ", which feeds ")
                    .append(user.opcode().name())
                    .append(" on line ")
                    .append(user.origin().number());
            user = readers.get(user);
        }
        if (chain.isEmpty()) {
            return Role.of(instr) == Role.NONE ? "helper lanes need its effect" : "it asks for that itself";
        }
        return user == null ? chain.toString() : chain + ", and so on";
    }
}
