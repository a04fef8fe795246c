package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.generic.StructureMeanings;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What crosses lanes, and the wave modes, as intrinsics and as selected. */
final class LaneOperations {
    private static final Set<String> WHOLE_WAVE = Set.of("wwm", "strict.wwm", "STRICT_WWM");
    private static final Set<String> WHOLE_QUAD = Set.of("wqm", "strict.wqm", "WQM", "STRICT_WQM");
    private static final Set<String> SET_INACTIVE =
            Set.of("set.inactive", "set.inactive.chain.arg", "V_SET_INACTIVE_B32");

    private LaneOperations() {}

    static @Nullable Meaning find(String name) {
        if (WHOLE_WAVE.contains(name)
                || WHOLE_QUAD.contains(name)
                || name.equals("softwqm")
                || name.equals("SOFT_WQM")) {
            return (wave, instr) -> StructureMeanings.copy(wave, instr, firstSource(instr));
        }
        return switch (name) {
            case "set.inactive", "set.inactive.chain.arg" ->
                inEachLane(lane ->
                        lane.out(0, Value.of(isIn(lane.wave().exec(), lane)).select(lane.in(2), lane.in(3))));
            case "V_SET_INACTIVE_B32" -> ControlFlow.clobberingScc(inEachLane(LaneOperations::setInactive));
            case "readfirstlane", "V_READFIRSTLANE_B32", "G_AMDGPU_READANYLANE" ->
                inEachLane(lane -> lane.out(
                        0, from(lane, firstSource(lane.instr()), lane.wave().firstLane())));
            case "readlane", "V_READLANE_B32" ->
                inEachLane(lane -> lane.out(0, from(lane, firstSource(lane.instr()), chosenLane(lane))));
            case "writelane", "V_WRITELANE_B32" -> LaneOperations::writeLane;
            case "ballot" -> LaneOperations::writeBallot;
            case "G_AMDGPU_COPY_SCC_VCC" ->
                (wave, instr) -> broadcast(
                        wave, instr, 0, ballot(wave, instr, 1).isZero().not().zext(32));
            case "G_AMDGPU_COPY_VCC_SCC" ->
                inEachLane(lane -> lane.out(0, lane.in(1).isZero().not()));
            case "wavefrontsize" ->
                inEachLane(lane -> lane.out(0, Value.of(32, lane.wave().lanes())));
            case "ENTER_STRICT_WWM", "ENTER_STRICT_WQM" ->
                ControlFlow.clobberingScc((wave, instr) -> {
                    wave.write(instr.operand(0), 0, Value.of(wave.lanes(), wave.exec()));
                    long added = wave.immediate(instr.operand(1));
                    wave.setExec(name.endsWith("WWM") ? wave.exec() | added : wholeQuads(wave.exec()));
                });
            case "EXIT_STRICT_WWM", "EXIT_STRICT_WQM" ->
                (wave, instr) -> wave.setExec(wave.read(instr.operand(1), 0).asLong());
            case "init.exec", "SI_INIT_EXEC" ->
                (wave, instr) -> wave.startLanes(wave.immediate(instr.operand(firstSource(instr))));
            default -> null;
        };
    }

    static int firstSource(Instr instr) {
        return instr.defCount() + (instr.intrinsic() == null ? 0 : 1);
    }

    private static boolean isIn(long mask, Lane lane) {
        return isIn(mask, lane.index());
    }

    private static Value from(Lane lane, int operand, int other) {
        lane.wave().shareUndefinedBehaviour();
        Value value = lane.wave().read(lane.instr().operand(operand), other);
        return lane.wave().model().isLaneMask(lane.instr().reg(operand)) ? value.bit(other) : value;
    }

    private static int chosenLane(Lane lane) {
        Operand selector = lane.instr().operand(firstSource(lane.instr()) + 1);
        long chosen = selector.isImm()
                ? lane.wave().immediate(selector)
                : lane.wave().read(selector, lane.wave().firstLane()).asLong();
        return (int) chosen & (lane.wave().lanes() - 1);
    }

    private static void writeLane(Wave wave, Instr instr) {
        Lane.run(wave, instr, true, lane -> {
            int width = wave.widthOf(instr.operand(0));
            Value value = Sources.read(lane, instr.operand(firstSource(instr)), width);
            for (int each = 0; each < wave.lanes(); each++) {
                boolean isChosen = each == chosenLane(lane);
                Value next = isChosen ? value : wave.read(instr.operand(firstSource(instr) + 2), each);
                if (!isIn(wave.running(), each)
                        && instr.reg(0).isVirtual()
                        && isIn(wave.writtenLanes(instr.reg(0)), each)) {
                    next = afterLeaving(wave, instr, each, isChosen, wave.fit(next, width));
                }
                wave.write(instr.operand(0), each, next);
            }
        });
    }

    /** A lane that has left a loop holds an earlier round's result, which the register may or may not keep. */
    private static Value afterLeaving(Wave wave, Instr write, int lane, boolean isChosen, Value next) {
        Value earlier = wave.read(write.operand(0), lane);
        if (isChosen && wave.inputs().isOriginal && !earlier.isRefinedBy(next)) {
            wave.noteUndefinedBehaviour(1L << lane);
        }
        Bits open = earlier.bits().xor(next.bits()).or(earlier.unreliableBits()).or(next.unreliableBits());
        return (isChosen ? next : earlier).undefinedIn(open);
    }

    // Once the modes are explicit, the last source holds the lanes that were active.
    private static void setInactive(Lane lane) {
        Instr instr = lane.instr();
        Reg saved = instr.operand(5).isReg() ? instr.reg(5) : Reg.NONE;
        Instr def = saved.def();
        boolean isSaved = saved.isPhysical() || (def != null && !def.is(Generic.IMPLICIT_DEF));
        long active =
                isSaved ? lane.wave().read(saved, 0).asLong() : lane.wave().exec();
        lane.wave().accept(instr.operand(5));
        Sources sources = new Sources(lane, 32, 'F', false, Sources.Half.WHOLE);
        lane.out(0, Value.of(isIn(active, lane)).select(sources.a(), sources.b()));
    }

    /** Returns the mask of the running lanes in which a boolean, or a selected lane mask, is true. */
    static Value ballot(Wave wave, Instr instr, int operand) {
        Value[] bits = new Value[wave.lanes()];
        Arrays.fill(bits, Value.FALSE);
        Lane.run(
                wave,
                instr,
                false,
                lane -> bits[lane.index()] = instr.isGeneric()
                        ? lane.in(operand).low(1)
                        : Sources.read(lane, instr.operand(operand), wave.lanes())
                                .bit(lane.index()));
        return Value.join(Arrays.asList(bits));
    }

    /** Until the result has a bank, a lane that has left a loop keeps the ballot of its own last round. */
    private static void writeBallot(Wave wave, Instr instr) {
        wave.shareUndefinedBehaviour();
        Value lanes = ballot(wave, instr, 2).zext(instr.type(0).size());
        if (Banks.of(instr.reg(0)) == null) {
            inEachLane(lane -> lane.out(0, lanes)).run(wave, instr);
        } else {
            broadcast(wave, instr, 0, lanes);
        }
    }

    /** Writes one value to all lanes of a result, running or not. */
    static void broadcast(Wave wave, Instr instr, int result, Value value) {
        boolean fillsMask = value.width() == 1 && wave.model().isLaneMask(instr.reg(result));
        for (int lane = 0; lane < wave.lanes(); lane++) {
            wave.write(instr.operand(result), lane, fillsMask ? value.sext(wave.lanes()) : value);
        }
    }

    /** Copies exec. The wave-mode pass also marks such a copy as defining exec, only to keep it in its place. */
    static void saveExec(Wave wave, Instr copy) {
        StructureMeanings.copy(wave, copy, 1);
        copy.operands().stream()
                .filter(operand -> operand.isDef() && operand.reg().overlaps(Registers.EXEC))
                .forEach(wave::accept);
    }

    static boolean isPixelShader(MachineFunction function) {
        return function.ir().callingConvention().equals("amdgpu_ps");
    }

    static boolean mayRunInQuads(MachineFunction function) {
        return isPixelShader(function)
                || function.blocks().stream()
                        .flatMap(block -> block.instrs().stream())
                        .anyMatch(instr -> WHOLE_QUAD.contains(AmdgpuModel.nameOf(instr)));
    }

    static long wholeQuads(long mask) {
        return ((mask | mask >>> 1 | mask >>> 2 | mask >>> 3) & 0x1111111111111111L) * 15;
    }

    /** Until a pass makes the modes explicit, all that a wave-mode marker depends on runs in the marker's mode. */
    static Map<Instr, LongUnaryOperator> widenedLanes(MachineFunction function) {
        List<Instr> instrs = function.blocks().stream()
                .flatMap(block -> block.instrs().stream())
                .toList();
        Map<Instr, LongUnaryOperator> widened = new HashMap<>();
        spread(readBy(instrs, WHOLE_WAVE), exec -> -1, widened);
        spread(
                Stream.concat(
                        readBy(instrs, WHOLE_QUAD),
                        instrs.stream().flatMap(instr -> Images.readInQuads(instr).stream())),
                LaneOperations::wholeQuads,
                widened);
        return widened;
    }

    private static Stream<Operand> readBy(List<Instr> instrs, Set<String> markers) {
        return instrs.stream()
                .filter(instr -> markers.contains(AmdgpuModel.nameOf(instr)))
                .flatMap(LaneOperations::readInAllLanes);
    }

    private static Stream<Operand> readInAllLanes(Instr reader) {
        int activeOnly = SET_INACTIVE.contains(AmdgpuModel.nameOf(reader)) ? 2 : -1;
        return reader.operands().stream().filter(operand -> operand.isUse() && operand.index() != activeOnly);
    }

    private static void spread(Stream<Operand> needed, LongUnaryOperator mode, Map<Instr, LongUnaryOperator> widened) {
        Deque<Operand> uses = new ArrayDeque<>(needed.toList());
        while (!uses.isEmpty()) {
            for (Operand def : uses.pop().reg().defs()) {
                Instr source = def.instr();
                boolean stores = source.is(OpcodeInfo.Trait.MAY_STORE)
                        && source.memOperands().stream().anyMatch(access -> access.has(MemOperand.STORE));
                if (!stores && widened.putIfAbsent(source, mode) == null) {
                    readInAllLanes(source).forEach(uses::push);
                }
            }
        }
    }

    private static boolean isIn(long mask, int lane) {
        return (mask >>> lane & 1) != 0;
    }
}
