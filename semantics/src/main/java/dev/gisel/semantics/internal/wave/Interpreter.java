package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.generic.FastMath;
import dev.gisel.semantics.internal.generic.GenericMeanings;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a function on one wave. Lanes that a generic branch parts wait at their blocks, and the earliest goes first. */
public final class Interpreter {
    private final MachineFunction function;
    private final WaveModel model;
    private final Map<Instr, Meaning> meanings = new HashMap<>();
    private final Set<Instr> usedWhole = new HashSet<>();
    private final Map<Instr, LongUnaryOperator> widened;
    private final Map<Operand, Integer> sinkOrder = new HashMap<>();
    private final Map<Block, Integer> blockOrder = new HashMap<>();

    /** Takes a function that stays as it is while this is used. */
    public Interpreter(MachineFunction function, WaveModel model) {
        this.function = function;
        this.model = model;
        widened = model.widenedLanes(function);
        for (Block block : function.reversePostOrder()) {
            blockOrder.put(block, blockOrder.size());
        }
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                for (Operand operand : model.isSink(instr) ? instr.operands() : List.<Operand>of()) {
                    if (operand.isUse() && !isReturned(operand) && !isReturnAddress(operand)) {
                        sinkOrder.put(operand, sinkOrder.size());
                    }
                }
            }
        }
    }

    private boolean isReturnAddress(Operand operand) {
        return !operand.isImplicit()
                && operand.instr().operand(0) == operand
                && !operand.instr().info().operands().isEmpty();
    }

    /** A physical register keeps its value to the end, and is compared by its name. */
    private boolean isReturned(Operand operand) {
        return operand.isUse()
                && operand.reg().isPhysical()
                && !isReturnAddress(operand)
                && model.endingOf(operand.instr()) != Ending.Kind.NONE;
    }

    public static String nameOf(Instr instr) {
        return instr.intrinsicName().isEmpty() ? instr.opcode().name() : instr.intrinsicName();
    }

    /** Throws {@link Undecided} if an opcode has no meaning, in any block that the entry leads to. */
    public void requireMeanings() {
        for (Block block : function.reversePostOrder()) {
            for (Instr instr : block) {
                if (!instr.isPhi() && !instr.isDebug()) {
                    meanings.computeIfAbsent(instr, this::meaningOf);
                }
            }
        }
    }

    public MachineFunction function() {
        return function;
    }

    /**
     * Runs from these inputs, and returns the wave as the function left it.
     *
     * @throws Undecided for what is not modelled, and at the step limit
     */
    public Wave run(Inputs inputs) {
        return run(new Wave(function, model, inputs));
    }

    public Wave run(Wave wave) {
        new Run(wave).toEnd();
        return wave;
    }

    private Meaning meaningOf(Instr instr) {
        Meaning meaning = model.isSink(instr) ? this::observe : model.meaningOf(instr);
        meaning = meaning == null ? GenericMeanings.of(instr.generic()) : meaning;
        if (meaning == null) {
            throw Undecided.notModelled(nameOf(instr));
        }
        return meaning;
    }

    private void observe(Wave wave, Instr instr) {
        instr.operands().stream().filter(Operand::isImm).forEach(wave::accept);
        Ending.Kind kind = model.endingOf(instr);
        if (kind != Ending.Kind.NONE) {
            List<Operand> returned =
                    instr.operands().stream().filter(this::isReturned).toList();
            returned.forEach(wave::accept);
            wave.endings()
                    .add(new Ending(
                            kind,
                            kind == Ending.Kind.RETURN ? returnAddress(wave, instr) : "",
                            returned.stream()
                                    .filter(operand -> !operand.has(Operand.UNDEF) && !model.isAmbient(operand.reg()))
                                    .map(Operand::reg)
                                    .toList()));
        }
        Lane.run(wave, instr, false, lane -> {
            for (int index = 0; index < instr.operandCount(); index++) {
                Integer order = sinkOrder.get(instr.operand(index));
                if (order != null) {
                    wave.observed()
                            .computeIfAbsent(order, unused -> new TreeMap<>())
                            .put(lane.index(), lane.in(index));
                }
            }
        });
    }

    private String returnAddress(Wave wave, Instr instr) {
        Value address = instr.operandCount() > 0 && isReturnAddress(instr.operand(0))
                ? wave.read(instr.operand(0), wave.firstLane())
                : wave.read(model.returnAddress(), 0);
        return address.isReliable() ? Hex.of(address) : "";
    }

    private final class Run {
        private final Wave wave;
        private final Phis phis;
        private final TreeMap<Block, Long> waiting =
                new TreeMap<>(Comparator.comparing(block -> blockOrder.getOrDefault(block, Integer.MAX_VALUE)));
        private long finished;
        private long steps;

        Run(Wave wave) {
            this.wave = wave;
            this.phis = new Phis(wave);
        }

        void toEnd() {
            Block block = function.blockNumberLimit() == 0 ? null : function.entry();
            while (block != null) {
                Block next = through(block);
                if (next == null) {
                    finished |= wave.exec();
                    Instr last = block.last();
                    if (!wave.takeEnd()
                            && (last == null || !model.isSink(last) || model.endingOf(last) == Ending.Kind.NONE)) {
                        wave.endings().add(new Ending(Ending.Kind.NONE, "", List.of()));
                    }
                } else if (!waiting.isEmpty()) {
                    waiting.merge(next, wave.exec(), (a, b) -> a | b);
                }
                Map.Entry<Block, Long> earliest = waiting.pollFirstEntry();
                if (earliest != null) {
                    wave.setExec(earliest.getValue());
                }
                block = earliest == null ? next : earliest.getKey();
            }
            wave.setExec(finished);
        }

        /** Returns the block that the running lanes go to, or null if they end. */
        private @Nullable Block through(Block block) {
            long arrived = wave.exec();
            wave.setRunning(arrived);
            phis.arrive(block, arrived, true);
            long joining = model.joiningLanes(wave, block) & ~arrived;
            if (joining != 0) {
                phis.arrive(block, joining, false);
                arrived |= joining;
                wave.setExec(arrived);
            }
            wave.noteReached(block);
            boolean hasLeft = false;
            count();
            for (Instr instr = block.firstNonPhi(); instr != null; instr = instr.next()) {
                // A terminator may define what a phi takes, so the values are left again after each.
                if (instr.isTerminator() && !hasLeft) {
                    phis.leave(block);
                    wave.reachBranch();
                }
                execute(instr);
                if (wave.hasEnded()) {
                    return null;
                }
                hasLeft |= instr.isTerminator();
                if ((wave.exec() & ~arrived) != 0) {
                    phis.arrive(block, wave.exec() & ~arrived, false);
                    arrived |= wave.exec();
                }
                if (hasLeft) {
                    phis.leave(block);
                }
                Block target = wave.takeJump();
                long staying = wave.exec() & ~wave.jumpingLanes();
                if (instr.is(OpcodeInfo.Trait.RETURN) || (target != null && staying == 0)) {
                    return target;
                }
                if (target != null) {
                    waiting.merge(target, wave.exec() & ~staying, (a, b) -> a | b);
                    wave.setExec(staying);
                }
            }
            if (!hasLeft) {
                phis.leave(block);
            }
            return block.successors().isEmpty() ? null : block.nextInLayout();
        }

        private void count() {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            if (++steps > wave.inputs().stepLimit) {
                throw Undecided.ofInput("the function did not end within " + wave.inputs().stepLimit + " steps");
            }
        }

        private void execute(Instr instr) {
            LongUnaryOperator widening = widened.get(instr);
            wave.setRunning(widening == null ? wave.exec() : widening.applyAsLong(wave.exec()) & wave.allLanes());
            try {
                count();
                if (!instr.isDebug()) {
                    // A meaning reads the same operands whatever their values, so one execution tells.
                    OperandLedger ledger = usedWhole.contains(instr) ? null : new OperandLedger();
                    wave.setLedger(ledger);
                    meanings.computeIfAbsent(instr, Interpreter.this::meaningOf).run(wave, instr);
                    wave.setLedger(null);
                    Openings openings = wave.inputs().openings;
                    if (openings != null) {
                        openings.finish(wave, instr);
                    } else {
                        FastMath.applyAfter(wave, instr);
                    }
                    if (ledger != null && ledger.settle(instr, model)) {
                        usedWhole.add(instr);
                    }
                }
            } catch (Undecided e) {
                throw e.at(instr);
            }
        }
    }
}
