package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The state of one wave: registers, running lanes and memory. */
public final class Wave {
    private final MachineFunction function;
    private final WaveModel model;
    private final Inputs inputs;
    private final int lanes;
    private final IntFunction<Value> undefined;
    private final RegisterFile registers;
    private final StackFrame frame;
    private final MachineFunction outermost;
    private final Map<Block, Long> reached = new HashMap<>();
    private final Memory memory;
    private Floats floats;
    private final Reg execRegister;
    private final Map<Integer, Map<Integer, Value>> observed = new TreeMap<>();
    private final Set<Ending> endings = new LinkedHashSet<>();
    private final List<String> synchronizations = new ArrayList<>();
    private @Nullable OperandLedger ledger;
    private boolean hasEnded;
    private boolean hasSignalled;
    private boolean hasPackedPoison;
    private long exec;
    private long started;
    private long born;
    private long killed;
    private long running;
    private long undefinedBehaviour;
    private Value undefinedBehaviourCondition = Value.FALSE;
    private @Nullable Block jump;
    private long jumpingLanes;
    private OptionalLong execAtBranch = OptionalLong.empty();

    /** Starts with all lanes on, unless the inputs set exec. */
    public Wave(MachineFunction function, WaveModel model, Inputs inputs) {
        this(function, model, inputs, garbage(inputs.seed));
    }

    /** The last argument supplies undefined bits. */
    public Wave(MachineFunction function, WaveModel model, Inputs inputs, IntFunction<Value> undefined) {
        this(function, model, inputs, undefined, null, new StackFrame(function));
        setExec(allLanes());
        inputs.registers.forEach(registers::give);
        Dispatch dispatch = inputs.dispatch;
        if (dispatch != null) {
            setExec(exec & dispatch.occupied(lanes));
            model.abi().begin(this, dispatch);
        }
        started = exec;
        born = exec;
    }

    private Wave(
            MachineFunction function,
            WaveModel model,
            Inputs inputs,
            IntFunction<Value> undefined,
            @Nullable Wave caller,
            StackFrame frame) {
        this.function = function;
        this.frame = frame;
        outermost = caller == null ? function : caller.outermost;
        registers = new RegisterFile(this, caller == null ? null : caller.registers);
        this.model = model;
        this.inputs = inputs;
        this.undefined = undefined;
        lanes = model.laneCount(function);
        memory = caller == null ? new Memory(inputs, lanes) : caller.memory;
        floats = inputs.openings == null
                ? model.floats(function, mode -> Value.of(model.hasMode(function, mode)))
                : inputs.openings.floats();
        execRegister = model.exec(function);
    }

    /** Returns this wave as a callee finds it, whose arguments on the stack lie at an address. */
    public Wave enter(MachineFunction callee, long stackArguments) {
        if (model.laneCount(callee) != lanes) {
            throw Undecided.notModelled("a callee with another wave size");
        }
        Wave inner = new Wave(callee, model, inputs, undefined, this, frame.ofCallee(callee, stackArguments));
        inner.setExec(exec);
        inner.born = born;
        inner.killed = killed;
        return inner;
    }

    /** Goes on after a callee, unless that ended the wave. */
    public void returnFrom(Wave inner) {
        undefinedBehaviour |= inner.undefinedBehaviour;
        setExec(exec & ~(inner.killed & ~killed));
        killed = inner.killed;
        for (Ending ending : inner.endings) {
            if (ending.kind() == Ending.Kind.NONE) {
                noteUndefinedBehaviour(exec);
            } else if (ending.kind() != Ending.Kind.RETURN) {
                end(ending.kind());
            }
        }
    }

    private static IntFunction<Value> garbage(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return width -> (seed == 0 ? Value.of(width, 0) : Value.arbitrary(random, width)).undefinedIf(true);
    }

    public MachineFunction function() {
        return function;
    }

    /** Returns the function in which the wave started. */
    public MachineFunction outermost() {
        return outermost;
    }

    public StackFrame frame() {
        return frame;
    }

    /** Returns the lanes that were on at the start. */
    public long started() {
        return started;
    }

    /** Lets the function itself say which lanes have work. */
    public void startLanes(long mask) {
        born = mask & allLanes();
        setExec(mask);
    }

    /** Returns the lanes that were given work, and so are no helpers. */
    public long born() {
        return born;
    }

    /** Returns those of them that have not been killed. */
    public long living() {
        return born & ~killed;
    }

    /** Turns lanes off for good. The wave ends with the last that lives. */
    public void kill(long mask) {
        killed |= mask;
        setExec(exec & ~mask);
        if (mask != 0 && living() == 0) {
            clobber(reg -> true);
            end(Ending.Kind.END_OF_PROGRAM);
        }
    }

    /** Returns the blocks in which some lane with defined behaviour has run. */
    public List<Block> reached() {
        return reached.entrySet().stream()
                .filter(each -> (each.getValue() & ~undefinedBehaviour) != 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the lanes with defined behaviour that have run in a block. */
    public long lanesThatReached(Block block) {
        return reached.getOrDefault(block, 0L) & ~undefinedBehaviour;
    }

    void noteReached(Block block) {
        reached.merge(block, exec, (a, b) -> a | b);
    }

    public WaveModel model() {
        return model;
    }

    public Inputs inputs() {
        return inputs;
    }

    public Memory memory() {
        return memory;
    }

    public Floats floats() {
        return floats;
    }

    /** Changes the floating-point mode. */
    public void setFloats(Floats changed) {
        floats = changed;
    }

    /** Returns the same in the formats of a generic instruction's operands. */
    public Floats floats(Instr instr) {
        for (int index = 0; function.release().hasKinds() && index < instr.explicitCount(); index++) {
            if (instr.operand(index).isVirtualReg()
                    && Kinds.of(instr.reg(index)).kind() == LLT.Kind.BFLOAT) {
                return floats.inBfloat();
            }
        }
        return floats;
    }

    /** Tells in one bit whether an instruction has a flag. */
    public Value flag(Instr instr, int flag) {
        return inputs.openings == null ? Value.of(instr.hasFlag(flag)) : inputs.openings.flag(instr, flag);
    }

    public int lanes() {
        return lanes;
    }

    public long allLanes() {
        return -1L >>> (Long.SIZE - lanes);
    }

    public long exec() {
        return exec;
    }

    public void setExec(long mask) {
        write(execRegister, 0, Value.of(lanes, mask));
    }

    /** Returns the lanes in which the current instruction runs: exec, or more in a wave mode. */
    public long running() {
        return running;
    }

    void setRunning(long mask) {
        running = mask;
    }

    /** Returns the lowest running lane, or 0 if none runs. */
    public int firstLane() {
        return running == 0 ? 0 : Long.numberOfTrailingZeros(running);
    }

    public static int[] lanesIn(long mask) {
        int[] indices = new int[Long.bitCount(mask)];
        long rest = mask;
        for (int position = 0; position < indices.length; position++) {
            indices[position] = Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
        }
        return indices;
    }

    public Value undefined(int width) {
        return undefined.apply(width);
    }

    /** Truncates, or extends with undefined bits. */
    public Value fit(Value value, int width) {
        return width <= value.width() ? value.low(width) : value.below(undefined(width - value.width()));
    }

    public int widthOf(Operand operand) {
        SubRegIndex part = operand.subReg();
        return part == null ? registers.widthOf(operand.reg()) : part.size();
    }

    /** Reads a register as it is stored: a lane mask whole. */
    public Value read(Reg reg, int lane) {
        if (ledger != null) {
            ledger.noteRead(reg);
        }
        return registers.read(reg, lane);
    }

    /** Returns lanes outside which a register surely holds what the inputs gave it. */
    public long writtenLanes(Reg reg) {
        return registers.writtenLanes(reg);
    }

    public Value read(Operand operand, int lane) {
        accept(operand);
        Value whole = read(operand.reg(), lane);
        whole = operand.has(Operand.UNDEF) && inputs.isOriginal ? undefined(whole.width()) : whole;
        SubRegIndex part = operand.subReg();
        return part == null
                ? whole
                : fit(whole, Math.max(whole.width(), part.offset() + part.size()))
                        .extract(part.offset(), part.size());
    }

    /** Reads some bits of an immediate. Any bit that is set and never read makes the run undecided. */
    public long immediate(Operand operand, long bits) {
        if (operand.isReg()) {
            throw Undecided.notModelled("an unknown number in a field of " + Interpreter.nameOf(operand.instr()));
        }
        if (ledger != null) {
            ledger.note(operand, bits);
        }
        return operand.imm() & bits;
    }

    public long immediate(Operand operand) {
        return immediate(operand, -1);
    }

    /** States that the meaning has taken an operand into account, or that it has no effect. */
    public void accept(Operand operand) {
        if (ledger != null) {
            ledger.note(operand, -1);
        }
    }

    void setLedger(@Nullable OperandLedger current) {
        ledger = current;
    }

    void noteNoLane() {
        if (ledger != null) {
            ledger.noteNoLane();
        }
    }

    /** Writes a value, fitted to the register. */
    public void write(Reg reg, int lane, Value value) {
        if (ledger != null) {
            ledger.noteWritten(reg);
        }
        registers.write(reg, lane, value);
        hasPackedPoison = hasPackedPoison || (inputs.isOriginal && value.sharesDwordWithPoison());
        if (inputs.witness != null) {
            inputs.witness.saw(value, model.isPerLane(reg) ? 1L << lane : -1);
        }
        if (reg.overlaps(execRegister)) {
            Value mask = read(execRegister, 0);
            noteUndefinedBehaviour(mask.isReliable() ? 0 : mask.unreliableBits().asUnsigned());
            exec = mask.asLong();
        }
    }

    public void write(Operand operand, int lane, Value value) {
        SubRegIndex part = operand.subReg();
        write(
                operand.reg(),
                lane,
                part == null ? value : read(operand.reg(), lane).with(part.offset(), fit(value, part.size())));
    }

    /** Makes the numbered registers and condition codes that pass a test undefined, in the running lanes. */
    public void clobber(Predicate<Reg> isLost) {
        registers.touched().stream()
                .flatMap(reg -> model.dwordsOf(reg).stream())
                .distinct()
                .filter(dword -> model.isWorking(dword) && isLost.test(dword))
                .forEach(dword -> {
                    Value lost = undefined(dword.size());
                    for (int lane : model.isPerLane(dword) ? lanesIn(running) : new int[] {0}) {
                        registers.write(dword, lane, lost);
                    }
                });
    }

    /** Ends the function for the running lanes, after the current instruction. */
    public void end(Ending.Kind kind) {
        endings.add(new Ending(kind, "", List.of()));
        hasEnded = true;
    }

    public boolean hasEnded() {
        return hasEnded;
    }

    boolean takeEnd() {
        boolean ended = hasEnded;
        hasEnded = false;
        return ended;
    }

    /** From here on, anything that these lanes do is right. */
    public void noteUndefinedBehaviour(long mask) {
        undefinedBehaviour |= mask;
    }

    /** The running lanes are about to see each other. A lane whose behaviour is undefined may show them anything. */
    public void shareUndefinedBehaviour() {
        noteUndefinedBehaviour(undefinedBehaviour == 0 ? 0 : running);
    }

    /** Like the other, under a condition of one bit. Poison counts as true, and a solver's term names no lanes. */
    public void noteUndefinedBehaviourIf(Value condition, long mask) {
        Value happens = Value.of(condition.word()).or(condition.isPoison());
        undefinedBehaviourCondition = undefinedBehaviourCondition.or(happens);
        noteUndefinedBehaviour(happens.isConcrete() && happens.isTrue() ? mask : 0);
    }

    public long undefinedBehaviour() {
        return undefinedBehaviour;
    }

    /** Tells in one bit, which may be undefined or a solver's term, whether one of those conditions was met. */
    public Value undefinedBehaviourCondition() {
        return undefinedBehaviourCondition;
    }

    /** Sends all running lanes to a block. */
    public void jump(Block target) {
        jump(target, -1);
    }

    /** Sends some lanes to a block; the others go on. */
    public void jump(Block target, long mask) {
        jump = target;
        jumpingLanes = mask;
    }

    @Nullable
    Block takeJump() {
        Block target = jump;
        jump = null;
        return target;
    }

    long jumpingLanes() {
        return jumpingLanes;
    }

    /** Changes exec at the block's first terminator, as the intrinsics that feed a branch do. */
    public void setExecAtBranch(long mask) {
        execAtBranch = OptionalLong.of(mask);
    }

    void reachBranch() {
        execAtBranch.ifPresent(this::setExec);
        execAtBranch = OptionalLong.empty();
    }

    /** Returns how the function ended: in several ways if its lanes parted. */
    public Set<Ending> endings() {
        return endings;
    }

    /** Notes a barrier, fence or wait. One wave does not feel it, but others may. */
    public void synchronize(Instr instr, String what) {
        StringBuilder event = new StringBuilder(what);
        instr.operands().stream()
                .filter(Operand::isImm)
                .forEach(operand -> event.append(' ').append(immediate(operand)));
        synchronizations.add(event + " after " + memory.storedBytes() + " stored bytes");
    }

    /** Whether the original has held poison and other bits in one dword. */
    public boolean hasPackedPoison() {
        return hasPackedPoison;
    }

    /** Notes the first half of a split barrier. */
    public void signalBarrier() {
        hasSignalled = true;
    }

    public boolean hasSignalled() {
        return hasSignalled;
    }

    /** Waits for the workgroup. From here on, every lane sees what any has stored. */
    public void passBarrier(Instr barrier) {
        synchronizations.add("barrier after " + memory.storedBytes() + " stored bytes");
        hasSignalled = false;
        memory.publish();
        if (inputs.workgroup != null) {
            inputs.workgroup.await(barrier);
        }
    }

    public List<String> synchronizations() {
        return synchronizations;
    }

    /** Returns, by their order in the function and then by lane, the values that sinks kept alive. */
    public Map<Integer, Map<Integer, Value>> observed() {
        return observed;
    }
}
