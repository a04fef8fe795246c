package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.generic.AtomicMeanings;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a selected atomic, or one on a buffer, does to memory. The mnemonic says so, without its family and form. */
record Atomic(String operation, int width, int elementBits, boolean isBfloat) {
    private static final Pattern MNEMONIC =
            Pattern.compile("(?<packed>PK_)?(?<operation>\\w+?)(_(?<kind>BF|[BIUF])(?<width>16|32|64))?(?<wide>_X2)?");
    private static final Map<String, Generic> OPCODES = Map.ofEntries(
            Map.entry("SWAP", Generic.G_ATOMICRMW_XCHG),
            Map.entry("WRXCHG", Generic.G_ATOMICRMW_XCHG),
            Map.entry("ADD", Generic.G_ATOMICRMW_ADD),
            Map.entry("SUB", Generic.G_ATOMICRMW_SUB),
            Map.entry("AND", Generic.G_ATOMICRMW_AND),
            Map.entry("OR", Generic.G_ATOMICRMW_OR),
            Map.entry("XOR", Generic.G_ATOMICRMW_XOR),
            Map.entry("SMIN", Generic.G_ATOMICRMW_MIN),
            Map.entry("SMAX", Generic.G_ATOMICRMW_MAX),
            Map.entry("UMIN", Generic.G_ATOMICRMW_UMIN),
            Map.entry("UMAX", Generic.G_ATOMICRMW_UMAX),
            Map.entry("INC", Generic.G_ATOMICRMW_UINC_WRAP),
            Map.entry("DEC", Generic.G_ATOMICRMW_UDEC_WRAP),
            Map.entry("COND_SUB", Generic.G_ATOMICRMW_USUB_COND),
            Map.entry("SUB_CLAMP", Generic.G_ATOMICRMW_USUB_SAT),
            Map.entry("CSUB", Generic.G_ATOMICRMW_USUB_SAT),
            Map.entry("FADD", Generic.G_ATOMICRMW_FADD),
            Map.entry("FMIN", Generic.G_ATOMICRMW_FMIN),
            Map.entry("FMAX", Generic.G_ATOMICRMW_FMAX));
    private static final Set<String> WITH_TWO_OPERANDS = Set.of("CMPSWAP", "CMPSTORE", "CMPST", "MSKOR");

    static @Nullable Atomic of(String mnemonic) {
        Matcher name = MNEMONIC.matcher(mnemonic);
        if (!name.matches()) {
            return null;
        }
        String kind = Objects.toString(name.group("kind"), "B");
        String stem = name.group("operation");
        String operation =
                kind.endsWith("F") ? "F" + stem : stem.matches("MIN|MAX") ? kind.replace('I', 'S') + stem : stem;
        int element = name.group("width") != null
                ? Integer.parseInt(name.group("width"))
                : name.group("wide") == null ? 32 : 64;
        return OPCODES.containsKey(operation) || WITH_TWO_OPERANDS.contains(operation) || operation.equals("RSUB")
                ? new Atomic(
                        operation, name.group("packed") == null ? element : 2 * element, element, kind.equals("BF"))
                : null;
    }

    /** Returns the same operation on the type of a generic instruction's register. */
    Atomic on(Reg data) {
        return new Atomic(
                operation,
                data.size(),
                data.type().elementSize(),
                Kinds.of(data).kind() == LLT.Kind.BFLOAT);
    }

    int operandCount() {
        return WITH_TWO_OPERANDS.contains(operation) ? 2 : 1;
    }

    Value changed(Wave wave, Value old, List<Value> operands) {
        Value first = operands.get(0);
        return switch (operation) {
            case "CMPSWAP", "CMPSTORE" -> old.eq(operands.get(1)).select(first, old);
            case "CMPST" -> old.eq(first).select(operands.get(1), old);
            case "MSKOR" -> old.and(first.not()).or(operands.get(1));
            case "RSUB" -> first.sub(old);
            default ->
                AtomicMeanings.changed(
                        Objects.requireNonNull(OPCODES.get(operation)),
                        isBfloat ? wave.floats().inBfloat() : wave.floats(),
                        elementBits,
                        old,
                        first);
        };
    }

    static void requireMatchingPolicy(Instr instr) {
        Operand policy = instr.operand("cpol");
        if (policy != null && instr.defCount() != (policy.imm() & 1)) {
            throw Undecided.notModelled("an atomic whose policy and opcode disagree on returning a value");
        }
    }

    /** Returns what a selected instruction makes of the old value. */
    UnaryOperator<Value> change(Lane lane) {
        Instr instr = lane.instr();
        requireMatchingPolicy(instr);
        String joined = instr.operand("vdata_in") == null ? "vdata" : "vdata_in";
        List<Value> operands = instr.operand(joined) == null
                ? IntStream.range(0, operandCount())
                        .mapToObj(index -> Operands.named(lane, "data" + index, width))
                        .toList()
                : Operands.named(lane, joined, operandCount() * width).split(width);
        return old -> changed(lane.wave(), old, operands);
    }
}
