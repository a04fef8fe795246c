package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.ir.Generic.G_GET_FPENV;
import static dev.gisel.gmir.internal.ir.Generic.G_GET_ROUNDING;
import static dev.gisel.gmir.internal.ir.Generic.G_READCYCLECOUNTER;
import static dev.gisel.gmir.internal.ir.Generic.G_READSTEADYCOUNTER;
import static dev.gisel.gmir.internal.ir.Generic.G_READ_REGISTER;
import static dev.gisel.gmir.internal.ir.Generic.G_RESET_FPENV;
import static dev.gisel.gmir.internal.ir.Generic.G_RESET_FPMODE;
import static dev.gisel.gmir.internal.ir.Generic.G_SET_FPENV;
import static dev.gisel.gmir.internal.ir.Generic.G_SET_ROUNDING;
import static dev.gisel.gmir.internal.ir.Generic.G_WRITE_REGISTER;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;
import java.util.Map;

/** The floating-point environment, the counters, and registers that a program names. */
final class HardwareState {
    private static final int MODE = field(1, 0, 23);
    private static final int EXCEPTIONS = field(3, 0, 5);
    private static final Map<String, String> NAMED_REGISTERS = Map.of(
            "m0", "m0",
            "exec", "exec",
            "exec_lo", "exec_lo",
            "exec_hi", "exec_hi",
            "flat_scratch", "flat_scr",
            "flat_scratch_lo", "flat_scr_lo",
            "flat_scratch_hi", "flat_scr_hi");

    private HardwareState() {}

    static void define(RuleTable rules, Gpu gpu) {
        if (Revision.ROUNDING_MODE.isIn(gpu.release())) {
            rules.of(G_GET_ROUNDING, G_SET_ROUNDING).legalFor("dword-mode", S32);
        }
        rules.of(G_READCYCLECOUNTER, G_READSTEADYCOUNTER).legalFor("counter-width", S64);
        rules.of(G_RESET_FPENV, G_RESET_FPMODE).legal("no-types");
        rules.of(G_GET_FPENV).customFor("mode-and-exceptions", HardwareState::getEnvironment, S64);
        rules.of(G_SET_FPENV).customFor("mode-and-exceptions", HardwareState::setEnvironment, S64);
        rules.of(G_READ_REGISTER).custom("copy-from-register", (b, instr) -> {
            b.copy(instr.reg(0), namedRegister(instr, 1, instr.type(0)));
            instr.erase();
        });
        rules.of(G_WRITE_REGISTER).custom("copy-to-register", (b, instr) -> {
            b.copy(namedRegister(instr, 0, instr.type(1)), instr.reg(1));
            instr.erase();
        });
    }

    /** Returns the operand by which {@code s_getreg} and {@code s_setreg} name bits of a hardware register. */
    static int field(int register, int offset, int width) {
        return register | offset << 6 | (width - 1) << 11;
    }

    private static void getEnvironment(Rewriter b, Instr instr) {
        Intrinsic getreg = Intrinsics.amdgcn("s.getreg");
        b.merge(
                instr.reg(0),
                b.intrinsic(getreg, S32).addImm(MODE).reg(0),
                b.intrinsic(getreg, S32).addImm(EXCEPTIONS).reg(0));
        instr.erase();
    }

    private static void setEnvironment(Rewriter b, Instr instr) {
        Intrinsic setreg = Intrinsics.amdgcn("s.setreg");
        List<Reg> halves = b.unmerge(S32, instr.reg(0));
        b.intrinsic(setreg).addImm((short) MODE).addUse(halves.get(0));
        b.intrinsic(setreg).addImm((short) EXCEPTIONS).addUse(halves.get(1));
        instr.erase();
    }

    private static Reg namedRegister(Instr instr, int nameIndex, LLT type) {
        String node = instr.function()
                .ir()
                .module()
                .definition(instr.operand(nameIndex).toString());
        String name = node.indexOf('"') < 0 ? "" : IrText.nameAt(node, node.indexOf('"'));
        String own = NAMED_REGISTERS.get(name);
        if (own == null) {
            throw new Refusal("no register that a program can name is called '" + name + "'");
        }
        Gpu gpu = Gpu.of(instr);
        Refusal.unless(!name.startsWith("flat") || gpu.has("flat-address-space"), "this GPU has no " + name);
        Reg register = Registers.get(own);
        Refusal.unless(register.span().size() == type.size(), name + " is not of that size");
        return register;
    }
}
