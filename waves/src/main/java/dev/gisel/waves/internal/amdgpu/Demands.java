package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.analysis.Definitions;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds which modes each instruction needs. A demand spreads from an instruction to those that compute its sources;
 * and whole quad mode, which cannot be regained inside divergent control flow, also to all that runs before.
 */
final class Demands {

    private static final int LONGEST_CHAIN = 12;

    /** What is known of one instruction. */
    private static final class Need {
        int demanded;
        int forbidden;

        /** The demands, forbidden ones included. */
        int asked;

        /** The plain modes that later instructions need. */
        int later;

        /** The demands that its sources already know of. */
        int passedOn;

        /** For each mode, the instruction that asked for it first. */
        final @Nullable Instr[] askedBy = new Instr[Mode.values().length];
    }

    private static final Need NO_NEED = new Need();

    private final MachineFunction function;
    private final PassContext context;
    private final Need[] needs;
    private final int[] onEntry;
    private final int[] onExit;
    private final Map<Mode, Definitions.Search> searches = new HashMap<>();
    private final Deque<Instr> changedInstrs = new ArrayDeque<>();
    private final Deque<Block> changedBlocks = new ArrayDeque<>();
    private final Set<Reg> physicalSources = new HashSet<>();
    private final Definitions definitions;
    private int used;

    Demands(MachineFunction function, PassContext context) {
        this.function = function;
        this.context = context;
        definitions = new Definitions(function);
        needs = new Need[function.instrIdLimit()];
        Arrays.setAll(needs, unused -> new Need());
        onEntry = new int[function.blockNumberLimit()];
        onExit = new int[function.blockNumberLimit()];
        List<Instr> following = new ArrayList<>();
        List<Instr> instrs = new ArrayList<>();
        for (Block block : function.flowOrder()) {
            instrs.addAll(block.instrs());
        }
        for (Instr instr : instrs) {
            need(instr).forbidden = forbiddenFor(Role.of(instr));
        }
        for (Instr instr : instrs) {
            context.pollCancellation();
            seed(instr, following);
        }
        for (Instr instr : Mode.WQM.in(used) ? following : List.<Instr>of()) {
            demand(instr, Mode.WQM, null);
        }
        spread();
        for (Instr instr : following) {
            Need need = need(instr);
            if (Role.of(instr) == Role.SET_INACTIVE && (need.asked & Mode.STRICT) != 0 && hasInactiveValue(instr)) {
                need.demanded |= Mode.STRICT_WWM.bit();
            }
        }
    }

    /** Returns the modes that the function asks for anywhere. */
    int used() {
        return used;
    }

    /** Returns the mode in which an instruction must run, if it has one. */
    @Nullable
    Mode demanded(Instr instr) {
        for (Mode mode : Mode.WIDEST_FIRST) {
            if (mode.in(need(instr).demanded)) {
                return mode;
            }
        }
        return null;
    }

    int forbidden(Instr instr) {
        return need(instr).forbidden;
    }

    /** Returns the plain modes that are needed somewhere after an instruction. */
    int later(Instr instr) {
        return need(instr).later;
    }

    int onEntry(Block block) {
        return onEntry[block.number()];
    }

    int onExit(Block block) {
        return onExit[block.number()];
    }

    /** Returns the physical registers through which a demand went. */
    Set<Reg> physicalSources() {
        return physicalSources;
    }

    /** Describes the chain of uses along which a demand reached an instruction. */
    String chain(Instr instr, Mode mode) {
        StringBuilder chain = new StringBuilder();
        Instr user = need(instr).askedBy[mode.ordinal()];
        for (int length = 0; user != null && length < LONGEST_CHAIN; length++) {
            chain.append(length == 0 ? "it feeds " : ", which feeds ")
                    .append(user.opcode().name())
                    .append(" on line ")
                    .append(user.origin().number());
            user = need(user).askedBy[mode.ordinal()];
        }
        if (chain.isEmpty()) {
            return Role.of(instr) == Role.NONE ? "helper lanes need its effect" : "it asks for that itself";
        }
        return user == null ? chain.toString() : chain + ", and so on";
    }

    private Need need(Instr instr) {
        return instr.id() < needs.length ? needs[instr.id()] : NO_NEED;
    }

    private static int forbiddenFor(Role role) {
        return switch (role) {
            case EXACT_ONLY, DUAL_SOURCE_EXPORT -> Mode.ANY & ~Mode.EXACT.bit();
            // Its active value is for the active lanes only, so a strict demand stops here.
            case SET_INACTIVE -> Mode.STRICT;
            default -> 0;
        };
    }

    private static boolean hasInactiveValue(Instr setInactive) {
        return !setInactive.operand(Role.INACTIVE_VALUE).has(Operand.UNDEF);
    }

    /**
     * Records what an instruction asks for by itself.
     *
     * @param following gets the instructions that are in whole quad mode only if the function uses it anyway
     */
    private void seed(Instr instr, List<Instr> following) {
        switch (Role.of(instr)) {
            case DERIVES -> {
                if (function.ir().callingConvention().equals("amdgpu_ps")
                        && Gpu.of(function).has("extended-image-insts")) {
                    seedSources(instr, Mode.WQM);
                }
            }
            case WQM_MARK -> seedItself(instr, Mode.WQM);
            case QUAD_LOAD -> seedItself(instr, Mode.STRICT_WQM);
            case STRICT_WQM_MARK -> seedSources(instr, Mode.STRICT_WQM);
            case STRICT_WWM_MARK -> seedSources(instr, Mode.STRICT_WWM);
            case SOFT_WQM_MARK -> following.add(instr);
            case SET_INACTIVE -> {
                following.add(instr);
                demandOfSource(instr.operand(Role.INACTIVE_VALUE), Mode.STRICT_WWM);
            }
            case DUAL_SOURCE_EXPORT -> {
                seedSources(instr, Mode.STRICT_WQM);
                seedExact(instr);
            }
            case EXACT_ONLY -> seedExact(instr);
            case NONE -> {
                if (writesOutputForHelpers(instr)) {
                    seedItself(instr, Mode.WQM);
                }
            }
            default -> {}
        }
    }

    private boolean writesOutputForHelpers(Instr instr) {
        for (int index = 0; index < instr.defCount(); index++) {
            if (instr.reg(index).isPhysical() && Banks.of(instr.reg(index)) != SGPR) {
                return function.ir().hasAttribute("amdgpu-ps-wqm-outputs");
            }
        }
        return false;
    }

    private void seedItself(Instr instr, Mode mode) {
        used |= mode.bit();
        demand(instr, mode, null);
    }

    private void seedSources(Instr instr, Mode mode) {
        used |= mode.bit();
        demandOfSources(instr, mode);
    }

    private void seedExact(Instr instr) {
        used |= Mode.EXACT.bit();
        addOnEntry(instr.block(), Mode.EXACT.bit());
    }

    private void demandOfSources(Instr instr, Mode mode) {
        for (Operand operand : instr.operands()) {
            demandOfSource(operand, mode);
        }
    }

    private void demandOfSource(Operand source, Mode mode) {
        if (!Definitions.reads(source) || !LivenessFlags.isTracked(source.reg())) {
            return;
        }
        if (source.reg().isPhysical()) {
            physicalSources.add(source.reg());
        }
        searches.computeIfAbsent(mode, unused -> definitions.search())
                .from(source, Definitions.piecesOf(source), found -> demand(found.instr(), mode, source.instr()));
    }

    private void demand(Instr instr, Mode mode, @Nullable Instr user) {
        Need need = need(instr);
        if (mode.in(need.asked)) {
            return;
        }
        need.asked |= mode.bit();
        need.askedBy[mode.ordinal()] = user == instr ? null : user;
        if (!mode.in(need.forbidden)) {
            need.demanded |= mode.bit();
            changedInstrs.push(instr);
        }
    }

    private void spread() {
        while (!changedInstrs.isEmpty() || !changedBlocks.isEmpty()) {
            context.pollCancellation();
            if (changedInstrs.isEmpty()) {
                spreadFrom(changedBlocks.pop());
            } else {
                spreadFrom(changedInstrs.pop());
            }
        }
    }

    private void spreadFrom(Instr instr) {
        Need need = need(instr);
        // Helper lanes must take the branches, and keep the private memory, that later whole-quad work relies on.
        if (Mode.WQM.in(need.later) && (instr.isTerminator() || storesToVectorMemory(instr))) {
            demand(instr, Mode.WQM, null);
        }
        int plain = need.demanded & Mode.PLAIN;
        addOnEntry(instr.block(), plain);
        Instr previous = instr.previous();
        if (previous != null) {
            addLater(previous, plain | need.later);
        }
        int news = need.demanded & ~need.passedOn;
        need.passedOn |= news;
        for (Mode mode : Mode.WIDEST_FIRST) {
            if (mode.in(news)) {
                demandOfSources(instr, mode);
            }
        }
    }

    private static boolean storesToVectorMemory(Instr instr) {
        return instr.is(OpcodeInfo.Trait.MAY_STORE) && OpcodeKind.COUNTS_AS_VECTOR_MEMORY.includes(instr.opcode());
    }

    private void spreadFrom(Block block) {
        Instr last = block.last();
        if (last != null) {
            addLater(last, onExit(block));
        }
        for (Block predecessor : block.predecessors()) {
            if ((onEntry(block) & ~onExit(predecessor)) != 0) {
                onExit[predecessor.number()] |= onEntry(block);
                onEntry[predecessor.number()] |= onEntry(block);
                changedBlocks.push(predecessor);
            }
        }
        // All successors are entered in the mode in which the block ends.
        for (Block successor : block.successors()) {
            addOnEntry(successor, onExit(block));
        }
    }

    private void addLater(Instr instr, int modes) {
        if ((modes & ~need(instr).later) != 0) {
            need(instr).later |= modes;
            changedInstrs.push(instr);
        }
    }

    private void addOnEntry(Block block, int modes) {
        if ((modes & ~onEntry(block)) != 0) {
            onEntry[block.number()] |= modes;
            changedBlocks.push(block);
        }
    }
}
