package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SubRegIndex;

/** Prints an instruction as LLVM does. */
public final class InstrPrinter {
    private static final int INLINE_ASM_FIRST_GROUP = 2;

    private final StringBuilder out;
    private final Instr instr;
    private final Release release;
    private final boolean standalone;
    private int typesPrinted;

    private InstrPrinter(StringBuilder out, Instr instr, boolean standalone) {
        this.out = out;
        this.instr = instr;
        this.release = instr.function().release();
        this.standalone = standalone;
    }

    public static String print(Instr instr) {
        StringBuilder out = new StringBuilder();
        print(instr, out);
        return out.toString();
    }

    public static void print(Instr instr, StringBuilder out) {
        new InstrPrinter(out, instr, false).print();
    }

    /** Prints as LLVM's messages do: every virtual register with its class or bank. */
    public static String printStandalone(Instr instr) {
        StringBuilder out = new StringBuilder();
        new InstrPrinter(out, instr, true).print();
        return out.toString();
    }

    /** Returns the name of the register's class or bank, or an underscore. */
    public static String classOrBank(Reg reg) {
        RegClass regClass = reg.regClass();
        Bank bank = reg.bank();
        return regClass != null ? regClass.name() : bank != null ? bank.mirName() : "_";
    }

    private void print() {
        int defCount = instr.defCount();
        for (int index = 0; index < defCount; index++) {
            printRegister(index, true);
            out.append(index + 1 < defCount ? ", " : " = ");
        }
        for (int flags = instr.flags(); flags != 0; flags &= flags - 1) {
            out.append(Flags.NAMES.get(Integer.numberOfTrailingZeros(flags))).append(' ');
        }
        out.append(release.spelling(instr.opcode().name()));
        String separator = " ";
        int nextGroup = instr.is(Generic.INLINEASM) || instr.is(Generic.INLINEASM_BR) ? INLINE_ASM_FIRST_GROUP - 1 : -1;
        for (int index = defCount; index < instr.operandCount(); index++) {
            out.append(separator);
            separator = ", ";
            if (index == nextGroup && instr.operand(index).isImm()) {
                nextGroup += 1 + InlineAsmFlags.print(out, instr, index);
            } else {
                printOperand(index);
            }
        }
        if (!instr.annotations().isEmpty()) {
            out.append(separator).append(instr.annotations());
            separator = ", ";
        }
        if (!instr.debugLocation().isEmpty()) {
            out.append(separator).append("debug-location ").append(instr.debugLocation());
        }
        for (int index = 0; index < instr.memOperands().size(); index++) {
            printAccess(
                    out.append(index == 0 ? " :: " : ", "), instr.memOperands().get(index));
        }
    }

    private void printOperand(int index) {
        Operand operand = instr.operand(index);
        if (!operand.targetFlag().isEmpty()) {
            out.append("target-flags(").append(operand.targetFlag()).append(") ");
        }
        if (operand.isReg()) {
            printRegister(index, false);
        } else if (operand.isImm()) {
            out.append(operand.imm());
        } else if (operand.kind() == Operand.Kind.FLOAT_CONSTANT) {
            out.append(operand.floatConstant().spelling(release));
        } else {
            out.append(operand);
        }
    }

    private void printRegister(int index, boolean isResult) {
        Operand operand = instr.operand(index);
        Reg reg = operand.reg();
        if (operand.isImplicit()) {
            out.append(operand.isDef() ? "implicit-def " : "implicit ");
        } else if (operand.isDef() && !isResult) {
            out.append("def ");
        }
        if (operand.flags() > (Operand.DEF | Operand.IMPLICIT)) {
            out.append(operand.has(Operand.INTERNAL) ? "internal " : "")
                    .append(operand.has(Operand.DEAD) ? "dead " : "")
                    .append(operand.has(Operand.KILLED) ? "killed " : "")
                    .append(operand.has(Operand.UNDEF) ? "undef " : "")
                    .append(operand.has(Operand.EARLY_CLOBBER) ? "early-clobber " : "")
                    .append(operand.has(Operand.RENAMABLE) && reg.isPhysical() ? "renamable " : "");
        }
        out.append(reg.isVirtual() ? '%' : '$');
        if (reg.name().isEmpty()) {
            out.append(reg.number());
        } else {
            out.append(reg.name());
        }
        SubRegIndex part = operand.subReg();
        if (part != null) {
            out.append('.').append(part.name());
        }
        if (reg.isVirtual() && (isResult || standalone || reg.def() == null)) {
            out.append(':').append(classOrBank(reg));
        }
        if (operand.tiedDef() >= 0) {
            out.append("(tied-def ").append(operand.tiedDef()).append(')');
        }
        if (reg.type().isValid() && showsType(index)) {
            out.append('(')
                    .append((release.hasKinds() ? Kinds.of(reg) : reg.type()).toString())
                    .append(')');
        }
    }

    // Of the operands that share a type index, only the first shows the type.
    private boolean showsType(int index) {
        OpcodeInfo info = instr.info();
        int typeIndex =
                info.is(OpcodeInfo.Trait.VARIADIC) || index >= info.operands().size()
                        ? -1
                        : info.operands().get(index).typeIndex();
        if (typeIndex < 0) {
            return true;
        }
        boolean first = (typesPrinted & 1 << typeIndex) == 0;
        typesPrinted |= 1 << typeIndex;
        return first;
    }

    private void printAccess(StringBuilder out, MemOperand access) {
        out.append('(')
                .append(access.has(MemOperand.VOLATILE) ? "volatile " : "")
                .append(access.has(MemOperand.NON_TEMPORAL) ? "non-temporal " : "")
                .append(access.has(MemOperand.DEREFERENCEABLE) ? "dereferenceable " : "")
                .append(access.has(MemOperand.INVARIANT) ? "invariant " : "");
        for (String flag : access.targetFlags()) {
            out.append('"').append(flag).append("\" ");
        }
        boolean loads = access.has(MemOperand.LOAD);
        boolean stores = access.has(MemOperand.STORE);
        out.append(loads ? "load " : "").append(stores ? "store " : "");
        MemOperand.Atomicity atomicity = access.atomicity();
        out.append(atomicity.scope().isEmpty() ? "" : "syncscope(\"" + atomicity.scope() + "\") ")
                .append(atomicity.ordering().isEmpty() ? "" : atomicity.ordering() + " ")
                .append(atomicity.failureOrdering().isEmpty() ? "" : atomicity.failureOrdering() + " ")
                .append(
                        access.type().isValid()
                                ? "(" + (release.hasKinds() ? access.typeWithKind() : access.type()) + ")"
                                : "unknown-size");
        MemOperand.Pointer pointer = access.pointer();
        if (!pointer.base().isEmpty() || pointer.offset() != 0) {
            out.append(loads && stores ? " on " : loads ? " from " : " into ")
                    .append(pointer.base().isEmpty() ? "unknown-address" : pointer.base());
        }
        if (pointer.offset() != 0) {
            out.append(pointer.offset() < 0 ? " - " : " + ").append(Math.abs(pointer.offset()));
        }
        if (access.align() != access.type().bytes()) {
            out.append(", align ").append(access.align());
        }
        if (access.align() != access.baseAlign()) {
            out.append(", basealign ").append(access.baseAlign());
        }
        out.append(access.aliasInfo()).append(access.range().isEmpty() ? "" : ", !range " + access.range());
        if (access.addressSpace() != 0) {
            out.append(", addrspace ").append(access.addressSpace());
        }
        out.append(')');
    }
}
