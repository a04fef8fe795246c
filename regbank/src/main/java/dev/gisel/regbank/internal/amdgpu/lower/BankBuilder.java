package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A builder whose results have banks. A result given by its type alone goes on the builder's bank; on the vector unit
 * a boolean is a lane mask.
 */
public final class BankBuilder extends Builder {
    /** Their results are integers unless a kind is given, whatever the kinds of their sources. */
    private static final Set<Opcode> ON_BITS = Set.of(G_AND, G_OR, G_XOR, G_SHL, G_LSHR, G_ASHR);

    private static final class Reuse {
        @Nullable
        ReuseTable table;
    }

    private final Banks bank;
    private boolean unlocated;

    private BankBuilder(Instr instr, Banks bank) {
        super(instr.function(), reuseIn(instr.function()).table);
        this.bank = bank;
    }

    private static Reuse reuseIn(MachineFunction function) {
        return function.attachment(Reuse.class, unused -> new Reuse());
    }

    /** Makes the function's builders fold and reuse from now on, or for null no longer. */
    public static void reuseFrom(MachineFunction function, @Nullable ReuseTable table) {
        reuseIn(function).table = table;
    }

    /** Works on behalf of an instruction and inserts before it. */
    public static BankBuilder before(Instr instr, Banks bank) {
        BankBuilder builder = new BankBuilder(instr, bank);
        builder.replacing(instr);
        return builder;
    }

    /** The same, but what it makes has no debug location. */
    public static BankBuilder unlocatedBefore(Instr instr, Banks bank) {
        BankBuilder builder = before(instr, bank);
        builder.unlocated = true;
        return builder;
    }

    @Override
    public Instr detached(Opcode opcode) {
        Instr instr = super.detached(opcode);
        if (unlocated) {
            instr.setDebugLocation("");
        }
        return instr;
    }

    /** Returns the bank of a register that must have one. */
    public static Banks bankOf(Reg reg) {
        return Objects.requireNonNull(Banks.of(reg), "the register has no bank");
    }

    @Override
    public Reg regFor(Destination destination) {
        return super.regFor(onBank(destination));
    }

    @Override
    public Instr build(Opcode opcode, List<? extends Destination> results, List<Operand> sources, int flags) {
        List<Destination> placed = new ArrayList<>(results.size());
        for (Destination result : results) {
            // As in LLVM, the parts of a value that is split twice are not shared.
            placed.add(
                    results.size() > 1
                            ? regFor(result)
                            : onBank(ON_BITS.contains(opcode) ? asInteger(result) : result));
        }
        return super.build(opcode, placed, sources, flags);
    }

    private static Destination asInteger(Destination result) {
        if (result instanceof Bank.Typed typed && typed.type().lacksKind()) {
            return typed.bank().of(Types.integer(typed.type()));
        }
        return result instanceof LLT type && type.lacksKind() ? Types.integer(type) : result;
    }

    private Destination onBank(Destination destination) {
        return destination instanceof LLT type
                ? (type.plain() == S1 && bank == VGPR ? VCC : bank).of(type)
                : destination;
    }

    /** Extends a value. A lane mask is extended by choosing between two constants. */
    public Reg extend(Opcode extension, Destination result, Reg source) {
        if (Banks.of(source) != VCC) {
            return extOrTrunc(extension, result, source);
        }
        Reg ifTrue = constant(S32, extension == G_SEXT ? -1 : 1);
        return select(result, source, ifTrue, constant(S32, 0));
    }

    /** Splits a 64-bit value into its two dwords, on a bank. */
    public List<Reg> halves(Banks onBank, Reg source) {
        return unmerge(onBank.of(halfOf(source.type())), source);
    }

    /** The same, with the kind of another value. */
    public List<Reg> halvesLike(Reg model, Banks onBank, Reg source) {
        LLT half = halfOf(source.type());
        return unmerge(onBank.of(model.type().isPointer() ? Types.any(half) : Types.like(model, half)), source);
    }

    private static LLT halfOf(LLT type) {
        return type.isVector() ? type.withCount(type.count() / 2) : LLT.scalar(type.size() / 2);
    }

    /** Returns the register if it is on the builder's bank, else a copy that is. */
    public Reg moved(Reg source) {
        return Banks.of(source) == bank ? source : copy(bank.of(source.type()), source);
    }
}
