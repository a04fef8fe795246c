package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves from and to the part of a tuple that an index picks. It counts dwords; beyond the tuple, the result is undefined. */
final class IndirectMoves {
    private static final Pattern PSEUDO =
            Pattern.compile("[SV]_INDIRECT_REG_(READ|WRITE)_(MOVREL|GPR_IDX)_B(32|64)_V\\d+");

    private IndirectMoves() {}

    static @Nullable Meaning find(String name) {
        if (name.matches("S_MOVRELS_B(32|64)|V_MOVRELS_B32_e(32|64)")) {
            return inEachLane(IndirectMoves::read);
        }
        Matcher pseudo = PSEUDO.matcher(name);
        return pseudo.matches()
                ? inEachLane(lane -> pseudo(
                        lane,
                        pseudo.group(1).equals("WRITE"),
                        pseudo.group(2).equals("MOVREL"),
                        Integer.parseInt(pseudo.group(3))))
                : null;
    }

    /** The source is where counting starts, and an implicit operand names the tuple around it. */
    private static void read(Lane lane) {
        Instr instr = lane.instr();
        Operand start = Operands.required(instr, "src0");
        Operand tuple = instr.operands().stream()
                .filter(operand -> operand.isUse()
                        && operand.isImplicit()
                        && start.isReg()
                        && (operand.reg() == start.reg() || operand.reg().overlaps(start.reg())))
                .findFirst()
                .orElseThrow(() -> Undecided.notModelled("an indirect move that does not name its tuple"));
        SubRegIndex part = start.subReg();
        int offset = start.reg().isPhysical()
                ? start.reg().span().offset() - tuple.reg().span().offset()
                : part == null ? 0 : part.offset();
        lane.wave().accept(start);
        lane.out(
                0,
                element(
                        lane,
                        lane.wave().read(tuple, lane.index()),
                        offset,
                        lane.wave().read(Registers.M0, 0),
                        lane.wave().widthOf(instr.operand(0))));
    }

    private static void pseudo(Lane lane, boolean writes, boolean byM0, int width) {
        Instr instr = lane.instr();
        int last = instr.explicitCount() - 1;
        Value tuple = lane.in(1);
        Value index = byM0 ? lane.wave().read(Registers.M0, 0) : Operands.uniform(lane.wave(), instr.operand(last - 1));
        int start = startOf(lane.immediate(last), width);
        if (writes) {
            Value value = Sources.read(lane, instr.operand(2), width);
            int at = position(tuple, start, index, width);
            lane.out(0, (at < 0 ? lane.wave().undefined(tuple.width()) : tuple.with(at, value)).dependingOn(index));
        } else {
            lane.out(0, element(lane, tuple, start, index, width));
        }
        instr.operands().stream()
                .filter(operand -> operand.isDef() && operand.reg() == Registers.M0)
                .forEach(m0 -> lane.outWhole(m0, lane.wave().undefined(32)));
        lane.wave().read(Registers.M0, 0);
    }

    /** The pseudo instructions hold the number of a subregister index. */
    private static int startOf(long number, int width) {
        return IntStream.range(0, 32)
                .mapToObj(dword -> SubRegs.at(32 * dword, width))
                .filter(part -> part != null && part.number() == number)
                .findFirst()
                .orElseThrow(() -> Undecided.notModelled("the subregister number " + number))
                .offset();
    }

    private static Value element(Lane lane, Value tuple, int start, Value index, int width) {
        int at = position(tuple, start, index, width);
        return (at < 0 ? lane.wave().undefined(width) : tuple.extract(at, width)).dependingOn(index);
    }

    /** Returns the offset in bits, or -1 if that lies outside or splits a pair. */
    private static int position(Value tuple, int start, Value index, int width) {
        long at = start + 32 * index.bits().asSigned();
        return at < 0 || at + width > tuple.width() || at % width != 0 ? -1 : (int) at;
    }
}
