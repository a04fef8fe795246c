package dev.gisel.selector.internal;

import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.List;

/** What follows once every instruction is selected. */
final class Finishing {
    private static final NamedRule UNREACHED = NamedRule.of("drop-unreachable-code");
    private static final NamedRule REDUNDANT_COPY = NamedRule.of("drop-copy-within-class");

    private Finishing() {}

    /** The blocks themselves stay, because phis and block addresses may name them. */
    static void emptyUnreachedBlocks(MachineFunction function, List<Block> reached, Trace trace) {
        boolean[] isReached = new boolean[function.blockNumberLimit()];
        for (Block block : reached) {
            isReached[block.number()] = true;
        }
        for (Block block : function.blocks()) {
            if (!isReached[block.number()]) {
                for (Instr instr : block.instrs()) {
                    trace.step(UNREACHED, instr);
                    instr.erase();
                }
            }
        }
    }

    // Top-down, so that the uses at the end of a chain of copies move only once.
    static void dropRedundantCopies(MachineFunction function, Trace trace) {
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                if (instr.is(COPY) && staysInClass(instr)) {
                    trace.step(REDUNDANT_COPY, instr);
                    instr.erase();
                    instr.reg(0).replaceWith(instr.reg(1));
                }
            }
        }
    }

    private static boolean staysInClass(Instr copy) {
        RegClass regClass = copy.reg(0).regClass();
        return regClass != null
                && regClass == copy.reg(1).regClass()
                && copy.operand(0).subReg() == null
                && copy.operand(1).subReg() == null;
    }

    static void requireClasses(MachineFunction function) {
        for (Reg reg : function.regs()) {
            Operand use = reg.firstUse();
            Instr mention = reg.def() != null || use == null ? reg.def() : use.instr();
            if (mention == null || mention.isDebug()) {
                continue;
            }
            RegClass regClass = reg.regClass();
            if (regClass == null) {
                throw new PassFailure(
                        mention, InstructionSelect.CANNOT_SELECT, "no instruction gives " + reg + " a class");
            }
            if (reg.type().size() > regClass.size()) {
                throw new PassFailure(
                        mention,
                        InstructionSelect.CANNOT_SELECT,
                        reg + " of type " + reg.type() + " does not fit class " + regClass);
            }
        }
    }

    /** Frame lowering must know whether the function calls. */
    static void noteCalls(MachineFunction function) {
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                if (instr.is(OpcodeInfo.Trait.CALL) && !instr.is(OpcodeInfo.Trait.RETURN)) {
                    Fields fields = function.fields();
                    fields.set("frameInfo", fields.get("frameInfo").with("hasCalls", Yaml.plain(true)));
                    return;
                }
            }
        }
    }
}
