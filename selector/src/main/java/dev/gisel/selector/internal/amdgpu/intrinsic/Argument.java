package dev.gisel.selector.internal.amdgpu.intrinsic;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.selector.internal.amdgpu.Source;

/** Where one argument of an intrinsic goes in the instruction that a {@link CallRow} emits. */
interface Argument {
    /** The next source, or else the first operand that is still open. */
    Argument NEXT = (call, value) -> {
        if (value.isReg() && call.hasNextSource()) {
            call.source(Source.plain(value.reg()));
        } else {
            call.draft().add(value.isReg() ? Operand.use(value.reg()) : value.copy());
        }
    };

    /** The next source, with its negation and absolute value. */
    Argument FLOAT = (call, value) -> call.source(Source.ofFloat(value.reg()));

    Argument PACKED_INTEGERS = (call, value) -> call.source(Source.ofPacked(value.reg(), false));
    Argument CLAMP = named("clamp");
    Argument UNUSED = (call, value) -> {};
    Argument M0 = (call, value) -> call.pass(Registers.M0, value.reg());

    /** What the result keeps where the instruction does not write. */
    Argument OLD = (call, value) -> call.draft().set(call.draft().has("vdst_in") ? "vdst_in" : "src2", value.reg());

    void place(Call call, Operand value);

    static Argument named(String operand) {
        return (call, value) -> call.draft().set(operand, value.isReg() ? Operand.use(value.reg()) : value.copy());
    }

    /** An immediate that, if it has any bit of the mask, sets modifier bits of a source. */
    static Argument modifier(long mask, int source, int bits) {
        return (call, value) -> call.modify(source, (value.imm() & mask) == 0 ? 0 : bits);
    }

    default Argument and(Argument other) {
        return (call, value) -> {
            place(call, value);
            other.place(call, value);
        };
    }
}
