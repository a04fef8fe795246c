package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.PHI;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs instructions whose scalar operands differ between lanes: once for each value, with the lanes that hold it.
 *
 * <p>Loops are {@linkplain #request requested} one by one and {@linkplain #buildRequested built} together, so that a
 * block with many of them is cut up in one walk.
 */
public final class WaterfallLoop {
    private static final NamedRule RULE = NamedRule.of("waterfall-loop");

    /**
     * Where the loops of the two bank passes differ.
     *
     * @param firstLane reads a vector register's first active lane
     * @param hasPhi whether the loop starts with a phi of the waiting lanes, which nothing reads
     */
    public record Style(BiFunction<Builder, Reg, Reg> firstLane, boolean hasPhi) {}

    private static final class Requests {
        final List<WaterfallLoop> loops = new ArrayList<>();
    }

    private final Instr first;
    private final Instr last;
    private final List<Operand> divergent;
    private final MachineFunction function;
    private final Gpu gpu;
    private final Builder builder;

    private WaterfallLoop(Instr first, Instr last, List<Operand> divergent) {
        this.first = first;
        this.last = last;
        this.divergent = divergent;
        function = first.function();
        gpu = Gpu.of(function);
        builder = Builder.at(divergent.get(0).instr());
    }

    /** Asks for a loop around one instruction, if any of the operands at these indices is not scalar. */
    public static void request(Instr instr, int... indices) {
        List<Operand> operands = new ArrayList<>(indices.length);
        for (int index : indices) {
            operands.add(instr.operand(index));
        }
        request(instr, instr, operands);
    }

    /**
     * Asks for a loop around a run of instructions, if any of these operands of theirs is not scalar. The requests for
     * one block must follow each other, in the block's order.
     */
    public static void request(Instr first, Instr last, List<Operand> mustBeScalar) {
        List<Operand> divergent = new ArrayList<>(0);
        for (Operand operand : mustBeScalar) {
            if (Banks.of(operand.reg()) != SGPR) {
                FirstLane.requireDwords(operand.instr(), operand.reg());
                divergent.add(operand);
            }
        }
        if (!divergent.isEmpty()) {
            requested(first.function()).add(new WaterfallLoop(first, last, divergent));
        }
    }

    private static List<WaterfallLoop> requested(MachineFunction function) {
        return function.attachment(Requests.class, unused -> new Requests()).loops;
    }

    /** Builds the loops that were asked for since the last call. */
    public static void buildRequested(MachineFunction function, PassContext context, Style style) {
        List<WaterfallLoop> loops = requested(function);
        int next = 0;
        while (next < loops.size()) {
            Block source = loops.get(next).first.block();
            Block head = source;
            Instr rest = loops.get(next).first;
            for (; next < loops.size() && loops.get(next).first.block() == source; next++) {
                context.pollCancellation();
                WaterfallLoop loop = loops.get(next);
                loop.explain(context.trace());
                moveRun(rest, loop.first, head);
                rest = loop.last.next();
                head = loop.build(head, style);
            }
            moveRun(rest, null, head);
        }
        loops.clear();
    }

    private static void moveRun(@Nullable Instr from, @Nullable Instr end, Block to) {
        Instr instr = from;
        while (instr != null && instr != end) {
            Instr following = instr.next();
            to.move(instr, null);
            instr = following;
        }
    }

    private void explain(Trace trace) {
        trace.step(RULE, divergent.get(0).instr());
        for (Operand operand : trace.isOn() ? divergent : List.<Operand>of()) {
            trace.note(
                    operand.instr(),
                    "operand " + operand.index() + " (" + operand.reg() + ") must be scalar but is on "
                            + BankBuilder.bankOf(operand.reg()).mirName() + ", so a waterfall loop runs its values");
        }
    }

    /** Lays out the loop after a block, and returns the empty block that follows it. */
    private Block build(Block head, Style style) {
        Block choose = function.newBlockAfter(head);
        Block body = function.newBlockAfter(choose);
        Block restore = function.newBlockAfter(body);
        Block remainder = function.newBlockAfter(restore);
        head.transferSuccessorsTo(remainder);
        head.addSuccessor(choose);
        choose.addSuccessor(body);
        body.addSuccessor(restore);
        body.addSuccessor(choose);
        restore.addSuccessor(remainder);

        RegClass mask = gpu.waveMaskClass();
        Reg entryLanes = function.newReg(mask);
        builder.moveTo(head, first.block() == head ? first : null);
        Reg undefined = builder.emit(IMPLICIT_DEF, mask);
        Reg merged = style.hasPhi() ? function.newReg(mask) : null;
        Reg waitingLanes = function.newReg(mask);
        Map<Reg, Reg> vectors = operandsInVgprs();
        builder.emit(gpu.laneMaskOpcode("S_MOV"), entryLanes, gpu.exec());

        builder.moveTo(choose, null);
        if (merged != null) {
            builder.instr(PHI)
                    .addDef(merged)
                    .addUse(undefined)
                    .add(Operand.of(head))
                    .addUse(waitingLanes)
                    .add(Operand.of(body));
        }
        Reg matching = lanesLikeTheFirst(vectors, style);
        builder.instr(gpu.laneMaskOpcode("S_AND_SAVEEXEC"))
                .addDef(waitingLanes)
                .add(Operand.reg(matching, Operand.KILLED));

        moveRun(first, last.next(), body);
        builder.moveTo(body, null).emit(terminator("S_XOR"), gpu.exec(), gpu.exec(), waitingLanes);
        builder.instr(Opcodes.get("SI_WATERFALL_LOOP")).add(Operand.of(choose));
        builder.moveTo(restore, null).emit(terminator("S_MOV"), gpu.exec(), entryLanes);
        return remainder;
    }

    private Opcode terminator(String stem) {
        return Opcodes.get(gpu.laneMaskOpcode(stem).name() + "_term");
    }

    private Map<Reg, Reg> operandsInVgprs() {
        Map<Reg, Reg> vectors = new LinkedHashMap<>();
        for (Operand operand : divergent) {
            Reg reg = operand.reg();
            if (!vectors.containsKey(reg)) {
                vectors.put(reg, Banks.of(reg) == VGPR ? reg : builder.copy(VGPR.of(reg.type()), reg));
            }
        }
        return vectors;
    }

    /** Makes the loop's body read the first lane's values, and returns the mask of the lanes that have them too. */
    private Reg lanesLikeTheFirst(Map<Reg, Reg> vectors, Style style) {
        Map<Reg, Reg> scalars = new HashMap<>();
        Reg allEqual = null;
        for (Map.Entry<Reg, Reg> entry : vectors.entrySet()) {
            Reg scalar = style.firstLane().apply(builder, entry.getValue());
            scalars.put(entry.getKey(), scalar);
            List<Reg> ofLanes = comparableParts(VGPR, entry.getValue());
            List<Reg> ofFirst = comparableParts(SGPR, scalar);
            for (int part = 0; part < ofLanes.size(); part++) {
                Reg equal = builder.compare(Comparison.EQ, VCC.of(Types.ANY1), ofFirst.get(part), ofLanes.get(part));
                allEqual = allEqual == null ? equal : builder.and(VCC.of(Types.ANY1), allEqual, equal);
            }
        }
        for (Instr instr = first; instr != null && instr != last.next(); instr = instr.next()) {
            for (Operand operand : instr.operands()) {
                Reg scalar = operand.isUse() ? scalars.get(operand.reg()) : null;
                if (scalar != null) {
                    operand.setReg(scalar);
                }
            }
        }
        Reg lanes = function.newReg(gpu.waveMaskClass());
        lanes.setType(LLT.scalar(gpu.waveSize()));
        builder.intrinsic(Intrinsics.amdgcn("ballot"), lanes).addUse(Objects.requireNonNull(allEqual));
        return lanes;
    }

    private List<Reg> comparableParts(Banks bank, Reg value) {
        LLT part = value.size() % 64 == 0 ? S64 : S32;
        if (value.size() > part.size()) {
            return builder.unmerge(bank.of(Types.integer(part)), value);
        }
        return List.of(value.type().isVector() ? builder.bitcast(bank.of(part), value) : value);
    }
}
