package dev.gisel.gmir.internal.verify;

import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks that a function is well formed, so that passes can rely on it. */
public final class Verifier {
    private final MachineFunction function;
    private final boolean ssa;
    private @Nullable Dominators dominators;

    private Verifier(MachineFunction function) {
        this.function = function;
        this.ssa = function.isSsa() && function.fields().get("isSSA").bool(true);
    }

    /**
     * Checks all of a function, unless a pass has failed on it.
     *
     * @throws InputError for the first fault, at the line that the instruction came from
     */
    public static void verify(MachineFunction function) {
        if (!function.is(MachineFunction.Property.FAILED_ISEL)) {
            new Verifier(function).verify();
        }
    }

    /**
     * Checks the kinds and types of one instruction's operands.
     *
     * @throws InputError for the first fault
     */
    public static void verifyOperands(Instr instr) {
        OperandShapes.check(instr);
        TypeRules.check(instr);
    }

    static InputError fault(Instr instr, String cause) {
        return new InputError(instr.origin(), cause);
    }

    static InputError fault(Instr instr, Reg about, String cause, String hint) {
        Matcher mention = Pattern.compile(Pattern.quote(about.asWritten()) + "(?![\\w-])")
                .matcher(instr.origin().text());
        return new InputError(
                instr.origin(),
                mention.find() ? mention.start() + 1 : instr.origin().firstColumn(),
                cause,
                hint);
    }

    private void verify() {
        for (Block block : function.blocks()) {
            Instr previous = null;
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                OperandShapes.check(instr);
                for (int index = 0; index < instr.operandCount(); index++) {
                    if (instr.operand(index).isVirtualReg()) {
                        checkRegister(instr, index);
                    }
                }
                TypeRules.check(instr);
                String ofTarget = function.target().faultOf(instr);
                if (!ofTarget.isEmpty()) {
                    throw fault(instr, ofTarget);
                }
                checkPlace(instr, previous);
                previous = instr.isDebug() ? previous : instr;
            }
        }
    }

    private void checkRegister(Instr instr, int index) {
        Operand operand = instr.operand(index);
        Reg reg = operand.reg();
        Instr def = reg.def();
        boolean reads = operand.isUse() && !operand.has(Operand.UNDEF) && !instr.isDebug();
        if (def == null && reads) {
            List<String> defined = function.regs().stream()
                    .filter(each -> each.def() != null && !each.name().isEmpty())
                    .map(Reg::name)
                    .toList();
            throw fault(
                    instr,
                    reg,
                    "undefined register " + reg.asWritten(),
                    reg.name().isEmpty() ? "" : Spelling.hint("%", reg.name(), defined));
        }
        if (!ssa
                && operand.isDef()
                && !reg.hasOneDef()
                && def == instr
                && (reg.regClass() == null || function.fields().get("isSSA").bool(false))) {
            throw fault(instr, reg, reg.asWritten() + " is defined more than once", "");
        }
        if (ssa && reads && def != null && !instr.isPhi()) {
            if (def.block() != instr.block()) {
                checkDominance(instr, reg, def);
            } else if (!def.isBefore(instr)) {
                checkEarlyUse(instr, reg, def);
            }
        }
        RegClass regClass = reg.regClass();
        if (regClass != null) {
            checkClass(instr, index, regClass);
        } else if (!instr.isDebug()) {
            checkGeneric(instr, reg);
        }
    }

    private void checkDominance(Instr use, Reg reg, Instr def) {
        dominators = dominators == null ? new Dominators(function) : dominators;
        // Among blocks that nothing reaches, it is enough that copies form no circle.
        boolean isInOrder = dominators.isReachable(use.block())
                ? dominators.dominates(def.block(), use.block())
                : !isLookedThrough(use)
                        || !isLookedThrough(def)
                        || def.block().number() < use.block().number();
        if (!isInOrder) {
            throw fault(use, reg, reg.asWritten() + " is not defined on every path to this use", "");
        }
    }

    // A circle of these would send a search round for ever.
    private static boolean isLookedThrough(Instr instr) {
        return instr.is(Generic.COPY) || instr.generic().isHint();
    }

    // LLVM's tests have instructions that read their own result. What a pass makes of one can be in no order.
    private void checkEarlyUse(Instr instr, Reg reg, Instr def) {
        Set<SourceLine> excused = function.attachment(SelfReaders.class, unused -> new SelfReaders()).lines;
        if (def == instr && !isLookedThrough(def) && !def.generic().isIntrinsic()) {
            excused.add(instr.origin());
        } else if (!excused.contains(instr.origin()) && !excused.contains(def.origin())) {
            throw fault(instr, reg, reg.asWritten() + " is used before it is defined", "");
        }
    }

    private static final class SelfReaders {
        final Set<SourceLine> lines = new HashSet<>();
    }

    private void checkGeneric(Instr instr, Reg reg) {
        if (!reg.type().isValid()) {
            throw fault(
                    instr,
                    reg,
                    reg.asWritten() + " has no type and no class",
                    "write, for example, " + reg.asWritten() + ":_(s32)");
        }
        if (function.is(MachineFunction.Property.SELECTED)) {
            throw fault(instr, reg, reg.asWritten() + " has no class, but the function is marked 'selected'", "");
        }
        if (reg.bank() == null && function.is(MachineFunction.Property.REG_BANK_SELECTED)) {
            throw fault(instr, reg, reg.asWritten() + " has no bank, but the function is marked 'regBankSelected'", "");
        }
    }

    private void checkClass(Instr instr, int index, RegClass regClass) {
        Operand operand = instr.operand(index);
        SubRegIndex part = operand.subReg();
        if (part != null && part.offset() + part.size() > regClass.size()) {
            throw fault(instr, operand.reg(), "the class " + regClass + " has no part " + part.name(), "");
        }
        RegClass demanded = part != null || operand.isImplicit() || instr.isGeneric()
                ? null
                : function.subtarget().operandClass(instr.opcode(), index);
        if (demanded != null && !demanded.includes(regClass)) {
            throw fault(
                    instr,
                    operand.reg(),
                    "operand " + index + " of " + instr.opcode().name() + " must be in " + demanded + ", but "
                            + operand.reg().asWritten() + " is in " + regClass,
                    "");
        }
    }

    private void checkPlace(Instr instr, @Nullable Instr previous) {
        if (instr.isGeneric() && function.is(MachineFunction.Property.SELECTED)) {
            throw fault(instr, instr.opcode().name() + " is generic, but the function is marked 'selected'");
        }
        if (previous != null
                && previous.isTerminator()
                && !instr.isTerminator()
                && !instr.isDebug()
                && !instr.isInsideBundle()) {
            throw fault(
                    instr, "only terminators may follow " + previous.opcode().name());
        }
        if (instr.isPhi()) {
            if (previous != null && !previous.isPhi()) {
                throw fault(instr, "a phi must come before the other instructions of its block");
            }
            checkIncoming(instr);
        }
    }

    private static void checkIncoming(Instr phi) {
        List<Block> predecessors = phi.block().predecessors();
        Set<Block> named = new HashSet<>();
        for (int index = 2; index < phi.explicitCount(); index += 2) {
            named.add(phi.operand(index).block());
        }
        if (!predecessors.isEmpty() && !named.equals(new HashSet<>(predecessors))) {
            throw fault(phi, "a phi needs a value for each predecessor of its block, and for no other block");
        }
    }
}
