package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a value into a function in free physical registers, or out of it. */
final class Ports {
    private static final int DWORD = 32;

    private final Workpiece work;
    private final MachineFunction function;
    private final ReductionTarget target;
    private @Nullable Set<Reg> read;
    private @Nullable Set<Reg> written;

    Ports(Workpiece work, ReductionTarget target) {
        this.work = work;
        this.function = work.function;
        this.target = target;
    }

    /** Defines the register as a new argument; if no register is free, as undefined. */
    void receive(Reg value, boolean isUniform) {
        receive(new Builder(function).moveTo(function.entry(), function.entry().firstNonPhi()), value, isUniform);
    }

    private Reg receive(Builder b, Reg value, boolean isUniform) {
        LLT type = Kinds.of(value);
        if (fits(value)) {
            read = read == null ? named(operand -> operand.isUse() && !operand.isImplicit()) : read;
            Reg port = claim(read, isUniform, value.size());
            if (port == null) {
                return b.undef(value);
            }
            if (!function.entry().hasLiveIn(port)) {
                function.entry().addLiveIn(port);
            }
            return b.copy(value, port);
        }
        if (!type.isValid() || (type.isScalar() && type.size() % DWORD == 0)) {
            return b.undef(value);
        }
        if (type.isVector() && !isHeld(inDwords(type))) {
            return b.buildVector(
                    value,
                    Stream.generate(() -> receive(b, like(value, type.element()), isUniform))
                            .limit(type.count())
                            .toList());
        }
        return type.equals(integers(type))
                ? b.trunc(value, receive(b, like(value, inDwords(type)), isUniform))
                : b.cast(value, receive(b, like(value, integers(type)), isUniform));
    }

    /** Makes a value one of the function's results, if it is there at the end and a register is free. */
    void deliver(Reg value) {
        Instr def = Objects.requireNonNull(value.def());
        for (Block exit : function.blocks()) {
            if (exit.successors().isEmpty() && work.dominators().dominates(def.block(), exit)) {
                deliver(new Builder(function).moveTo(exit, exit.firstTerminator()), value);
                return;
            }
        }
    }

    private void deliver(Builder b, Reg value) {
        LLT type = Kinds.of(value);
        if (fits(value)) {
            written = written == null ? named(Operand::isDef) : written;
            Reg port = claim(written, false, value.size());
            if (port != null) {
                b.copy(port, value);
                Instr ending = b.insertionPoint();
                if (ending != null) {
                    ending.addImplicitUse(port);
                }
            }
        } else if (type.isVector() && !isHeld(inDwords(type))) {
            b.unmerge(
                            Stream.generate(() -> like(value, type.element()))
                                    .limit(type.count())
                                    .toList(),
                            value)
                    .forEach(element -> deliver(b, element));
        } else if (type.isValid() && !type.equals(integers(type))) {
            deliver(b, b.cast(like(value, integers(type)), value));
        } else if (type.isValid() && type.elementSize() % DWORD != 0) {
            deliver(b, b.zext(like(value, inDwords(type)), value));
        }
    }

    private boolean fits(Reg value) {
        return value.type().isValid() ? isHeld(value.type()) : value.size() % DWORD == 0;
    }

    private boolean isHeld(LLT type) {
        return type.size() % DWORD == 0
                && target.ports(false, type.size() / DWORD).findAny().isPresent()
                && (!type.isVector()
                        || (List.of(16, 32, 64).contains(type.elementSize())
                                && !type.element().isPointer()));
    }

    private LLT integers(LLT type) {
        return withIntegers(type, type.elementSize());
    }

    private LLT inDwords(LLT type) {
        return withIntegers(type, (type.elementSize() + DWORD - 1) / DWORD * DWORD);
    }

    private LLT withIntegers(LLT type, int bits) {
        boolean hasKind = function.release().hasKinds() && !type.lacksKind();
        return type.withElement(hasKind ? LLT.scalar(bits).withKind(LLT.Kind.INTEGER) : LLT.scalar(bits));
    }

    private Reg like(Reg model, LLT type) {
        Reg reg = function.newReg(type);
        reg.setBank(model.bank());
        return reg;
    }

    private Set<Reg> named(Predicate<Operand> wanted) {
        Set<Reg> named = new HashSet<>();
        for (Instr instr : work.instrs()) {
            instr.operands().stream()
                    .filter(operand -> operand.isReg() && operand.reg().isPhysical() && wanted.test(operand))
                    .forEach(operand -> named.add(operand.reg()));
        }
        function.liveIns().forEach(liveIn -> named.add(liveIn.physical()));
        return named;
    }

    private @Nullable Reg claim(Set<Reg> taken, boolean isUniform, int bits) {
        Reg free = target.ports(isUniform, bits / DWORD)
                .filter(port -> !taken.contains(port) && taken.stream().noneMatch(port::overlaps))
                .findFirst()
                .orElse(null);
        if (free != null) {
            taken.add(free);
        }
        return free;
    }

    /** Stops declaring the arguments that nothing reads any more. */
    void dropUnread() {
        function.liveIns()
                .removeIf(liveIn -> liveIn.virtual() != null
                        && liveIn.virtual().def() == null
                        && !liveIn.virtual().isUsed());
        Set<Reg> used = named(Operand::isUse);
        function.entry().liveIns().removeIf(liveIn -> used.stream().noneMatch(liveIn.reg()::overlaps));
    }
}
