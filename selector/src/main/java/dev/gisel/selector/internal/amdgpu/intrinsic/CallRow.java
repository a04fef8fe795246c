package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.ValueKinds;
import dev.gisel.selector.internal.amdgpu.Variants;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row that turns an intrinsic into one instruction, by saying where each argument goes. */
final class CallRow {
    private final PatternRow row;
    private final Gpu gpu;
    private final @Nullable Opcode opcode;
    private Consumer<Call> finish = call -> {};

    private CallRow(PatternRow row, Gpu gpu, @Nullable Opcode opcode) {
        this.row = row;
        this.gpu = gpu;
        this.opcode = opcode;
    }

    /** Starts the row for an opcode, or for the GPU's variant of a vector operation. It is named after that. */
    static CallRow of(PatternRows rows, String stem) {
        return start(rows, stem, Variants.find((Gpu) rows.subtarget(), stem));
    }

    /** Starts the row for an opcode that has variants which must not stand in for it. */
    static CallRow exactly(PatternRows rows, String name) {
        Opcode opcode = ((Gpu) rows.subtarget()).opcode(name);
        return start(rows, name, opcode != null && ((Gpu) rows.subtarget()).encodes(opcode) ? opcode : null);
    }

    /** Starts the row for an opcode that LLVM selects whether or not the GPU has it. */
    static CallRow onAnyGpu(PatternRows rows, String name) {
        Opcode opcode = Opcodes.get(name);
        CallRow call = start(rows, name, opcode);
        call.row.needsToEncode(call.gpu.encodes(opcode), "a GPU with " + name);
        return call;
    }

    private static CallRow start(PatternRows rows, String stem, @Nullable Opcode opcode) {
        Gpu gpu = (Gpu) rows.subtarget();
        PatternRow row = rows.row("as-" + stem.toLowerCase(Locale.ROOT).replace('_', '-'));
        return new CallRow(row.needs(opcode != null, "a GPU with " + stem), gpu, opcode);
    }

    /** Spells an intrinsic's name as opcodes do. */
    static String spelled(String intrinsic) {
        return intrinsic.toUpperCase(Locale.ROOT).replace('.', '_');
    }

    CallRow needs(String feature) {
        row.needs(feature);
        return this;
    }

    CallRow needs(boolean available, String demand) {
        row.needs(available, demand);
        return this;
    }

    CallRow since(int generation) {
        return needs(gpu.generation() >= generation, "GFX" + generation + " or later");
    }

    CallRow when(String demand, Predicate<Instr> test) {
        row.when(demand, test);
        return this;
    }

    CallRow beyondLlvm(Predicate<Instr> where) {
        row.beyondLlvm(where);
        return this;
    }

    CallRow size(int operand, int bits) {
        row.size(operand, bits);
        return this;
    }

    /** Sets an immediate that no argument gives. */
    CallRow with(String operand, long value) {
        return then(call -> call.draft().set(operand, value));
    }

    /** Adds a step after the arguments are placed. */
    CallRow then(Consumer<Call> step) {
        finish = finish.andThen(step);
        return this;
    }

    /** Ends the row. Arguments that are left out are {@link Argument#NEXT}; registers are placed before immediates. */
    void takes(Argument... arguments) {
        Opcode found = opcode;
        if (found == null) {
            row.match(instr -> Match.no(""));
            return;
        }
        if (gpu.release().hasKinds() && found.name().contains("F16")) {
            row.when("the 16-bit floats that " + found.name() + " takes", instr -> fitsFormat(found, instr));
        }
        row.when("results of the bank and size that " + found.name() + " writes", instr -> writes(found, instr))
                .emit((instr, out) -> {
                    Call call = new Call(out.derived(found).withRootMemory());
                    for (int index = 0; index < instr.defCount(); index++) {
                        call.draft().def(instr.reg(index));
                    }
                    place(call, instr, arguments, true);
                    place(call, instr, arguments, false);
                    finish.accept(call);
                    requireSizes(call.draft().emit(), out);
                });
    }

    private static void place(Call call, Instr instr, Argument[] arguments, boolean registers) {
        int first = instr.defCount() + (instr.intrinsic() == null ? 0 : 1);
        for (int index = first; index < instr.explicitCount(); index++) {
            if (instr.operand(index).isReg() == registers) {
                Argument argument = index - first < arguments.length ? arguments[index - first] : Argument.NEXT;
                argument.place(call, instr.operand(index));
            }
        }
    }

    /** An overload on {@code bf16} has the sizes of that on halves. Some intrinsics take {@code bf16} as integers. */
    private static boolean fitsFormat(Opcode opcode, Instr instr) {
        boolean hasBfloat = false;
        for (Operand operand : instr.operands()) {
            hasBfloat |= operand.isReg() && ValueKinds.isBfloat(operand.reg());
        }
        return opcode.name().contains("BF16")
                ? hasBfloat || instr.intrinsicName().contains("bf16")
                : !hasBfloat;
    }

    private static boolean holds(RegClass regClass, int bits) {
        return bits <= 1 || bits == regClass.size() || (bits < 32 && regClass.size() == 32);
    }

    /** An overloaded intrinsic takes many types, of which an instruction reads one. */
    private static void requireSizes(Instr selected, InstrWriter out) {
        for (int index = 0; index < selected.explicitCount(); index++) {
            Operand operand = selected.operand(index);
            RegClass demanded = operand.isVirtualReg() ? Gpu.of(selected).operandClass(selected.opcode(), index) : null;
            if (demanded != null && !holds(demanded, operand.reg().type().size())) {
                throw out.failure(selected.opcode().name() + " takes " + demanded.size()
                        + " bits where the intrinsic has " + operand.reg().type());
            }
        }
    }

    private boolean writes(Opcode found, Instr instr) {
        for (int index = 0; index < instr.defCount(); index++) {
            RegClass written = gpu.operandClass(found, index);
            Banks bank = Banks.of(instr.reg(index));
            int size = instr.type(index).size();
            if (written != null
                    && (RegClasses.isScalar(written) != (bank == SGPR || bank == VCC) || !holds(written, size))) {
                return false;
            }
        }
        return true;
    }
}
