package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_64;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.build.LiveIns;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.memory.Frames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intrinsics whose value the linker or the caller gives. */
public final class Symbols implements Family {
    private static final String LOW_32_BITS = "amdgpu-abs32-lo";

    /** Apart, so that only a file with a relocated constant compiles it. */
    private static final class NameNode {
        static final Pattern PATTERN = Pattern.compile("!\\{\\s*!\"([a-zA-Z$._][-\\w$.]*)\"\\s*[,}]");
    }

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        switch (name) {
            case "groupstaticsize" ->
                rows.row("size-of-local-memory")
                        .emit((instr, out) -> Frames.move(
                                out,
                                gpu.isHsa() || gpu.isPal()
                                        ? Operand.imm(FunctionInfo.of(instr.function())
                                                .get("ldsSize")
                                                .number(0))
                                        : symbol(instr, instr.intrinsicName())));
            case "reloc.constant" -> rows.row("relocated-constant").match(Symbols::relocated);
            case "llvm.returnaddress" ->
                rows.row("return-address").bank(0, SGPR).emit(Symbols::returnAddress);
            default -> {}
        }
    }

    /** Declares each name that a relocated constant may have: that of any metadata node that starts with a plain string. */
    public static IrModule declaredIn(IrModule module) {
        if (module.function(Intrinsics.PREFIX + "reloc.constant") == null) {
            return module;
        }
        List<String> lines = new ArrayList<>();
        Set<String> added = new HashSet<>();
        for (String line : module.lines()) {
            String name = line.stripLeading().startsWith("!") ? nameIn(line.substring(line.indexOf('=') + 1)) : "";
            if (!name.isEmpty() && !declares(module, name) && added.add(name)) {
                lines.add("@" + name + " = external global i32");
            }
        }
        return module.plus(lines);
    }

    private static String nameIn(String node) {
        Matcher name = NameNode.PATTERN.matcher(node.strip());
        return name.lookingAt() ? name.group(1) : "";
    }

    private static boolean declares(IrModule module, String name) {
        return module.function(name) != null || !module.definition("@" + name).isEmpty();
    }

    private static Operand symbol(Instr instr, String name) {
        return declares(instr.function().ir().module(), name)
                        || !instr.function().corrects(Correction.UNDECLARED_SYMBOL)
                ? Operand.symbol(Operand.Kind.GLOBAL, "@" + name, 0, LOW_32_BITS)
                : Operand.symbol(Operand.Kind.EXTERNAL_SYMBOL, "&" + name, 0, LOW_32_BITS);
    }

    private static Match relocated(Instr instr) {
        String name = nameIn(
                instr.function().ir().module().definition(instr.operand(2).symbol()));
        return name.isEmpty()
                ? Match.no("metadata that holds the symbol's name")
                : Match.yes(out -> Frames.move(out, symbol(instr, name)));
    }

    private static void returnAddress(Instr instr, InstrWriter out) {
        MachineFunction function = instr.function();
        Reg result = out.constrain(instr.reg(0), SREG_64);
        if (instr.imm(2) != 0 || FunctionInfo.of(function).isEntryFunction()) {
            out.plain(Opcodes.get("S_MOV_B64")).def(result).imm(0).emit();
            return;
        }
        Fields fields = function.fields();
        fields.set("frameInfo", fields.get("frameInfo").with("isReturnAddressTaken", Yaml.plain(true)));
        int firstNewId = function.instrIdLimit();
        Reg received = LiveIns.copyOf(function, Registers.get("sgpr30_sgpr31"), SREG_64, LLT.NONE);
        Instr copy = received.def();
        if (copy != null && copy.id() >= firstNewId) {
            copy.setDebugLocation(instr.debugLocation());
        }
        out.copy(result, received);
    }
}
