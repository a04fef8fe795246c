package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A selected integer atomic on LDS, global or flat memory.
 *
 * @param addressedAs the store that takes its address in the same way
 */
record IntegerAtomic(String addressedAs, String operation, int width, boolean returns) {
    private static final Pattern VECTOR = Pattern.compile(
            "(?<family>FLAT|GLOBAL)_ATOMIC_(?<operation>ADD|SUB|AND|OR|XOR|[SU]MIN|[SU]MAX|INC|DEC|SWAP|CMPSWAP)(?<wide>_X2)?(?<form>_SADDR)?(?<returns>_RTN)?");
    private static final Pattern LOCAL = Pattern.compile(
            "DS_(?<operation>ADD|SUB|AND|OR|XOR|MIN|MAX|INC|DEC|WRXCHG|CMPST|CMPSTORE)(?<returns>_RTN)?_(?<kind>[BIU])(?<width>32|64)(_gfx9)?");

    static @Nullable IntegerAtomic of(String opcode) {
        Matcher vector = VECTOR.matcher(opcode);
        if (vector.matches()) {
            int width = vector.group("wide") == null ? 32 : 64;
            String store = vector.group("family") + "_STORE_B" + width + Objects.toString(vector.group("form"), "");
            return new IntegerAtomic(store, vector.group("operation"), width, vector.group("returns") != null);
        }
        Matcher local = LOCAL.matcher(opcode);
        if (!local.matches()) {
            return null;
        }
        String sign = !local.group("operation").startsWith("M")
                ? ""
                : local.group("kind").equals("I") ? "S" : "U";
        return new IntegerAtomic(
                "DS_WRITE_B" + local.group("width"),
                sign + local.group("operation"),
                Integer.parseInt(local.group("width")),
                local.group("returns") != null);
    }

    void run(Lane lane, Memory.Space space, Value address) {
        Operand policy = lane.instr().operand("cpol");
        if (policy != null && returns != ((policy.imm() & 1) != 0)) {
            throw Undecided.notModelled("an atomic whose policy and opcode disagree on returning a value");
        }
        Value old = lane.load(space, address, width / 8);
        lane.store(space, address, changed(lane, old));
        if (returns) {
            lane.out(0, old);
        }
    }

    private Value data(Lane lane, int position) {
        Operand both = lane.instr().operand("vdata");
        return both == null
                ? Sources.read(lane, Objects.requireNonNull(lane.instr().operand("data" + position)), width)
                : Sources.read(lane, both, 2 * width).extract(position * width, width);
    }

    private Value changed(Lane lane, Value old) {
        Value data = data(lane, 0);
        return switch (operation) {
            case "ADD" -> old.add(data);
            case "SUB" -> old.sub(data);
            case "AND" -> old.and(data);
            case "OR" -> old.or(data);
            case "XOR" -> old.xor(data);
            case "SMIN", "UMIN" -> Integers.min(operation.startsWith("S"), old, data);
            case "SMAX", "UMAX" -> Integers.max(operation.startsWith("S"), old, data);
            case "INC" -> old.less(false, data).select(old.add(old.like(1)), old.like(0));
            case "DEC" -> old.isZero().or(data.less(false, old)).select(data, old.sub(old.like(1)));
            case "CMPSWAP", "CMPSTORE" -> old.eq(data(lane, 1)).select(data, old);
            case "CMPST" -> old.eq(data).select(data(lane, 1), old);
            default -> data;
        };
    }
}
