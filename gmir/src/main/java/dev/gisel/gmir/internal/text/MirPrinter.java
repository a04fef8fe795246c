package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.FieldShape;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.Yaml;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints modules and functions as LLVM does, but leaves out the heading's fields that the input left out. */
public final class MirPrinter {
    static final String REGISTER_START = "  - { id: ";
    static final String REGISTER_CLASS = ", class: ";
    static final String REGISTER_END = ", preferred-register: '', flags: [  ] }";

    private final MachineFunction function;
    private final boolean simplify;
    private final StringBuilder out;

    private MirPrinter(MachineFunction function, boolean simplify) {
        this.function = function;
        this.simplify = simplify;
        this.out = new StringBuilder(
                4096 + 48 * function.instrIdLimit() + 72 * function.regs().size());
    }

    public static void print(IrModule module, Appendable out) throws IOException {
        if (module.isAbsent()) {
            return;
        }
        out.append("--- |\n  ").append(module.indented()).append("\n...\n");
    }

    /** With {@code simplify}, what the reader would assume anyway is left out. */
    public static String print(MachineFunction function, boolean simplify) {
        return new MirPrinter(function, simplify).print();
    }

    private String print() {
        out.append("---\n");
        for (String key : FieldShape.COMMON.keys()) {
            switch (key) {
                case "name" -> function.fields().get(key).printEntry(out, key, 0);
                case "legalized" -> printProperties();
                case "regBankSelected", "selected", "failedISel", "tracksRegLiveness" -> {}
                case "noPhis", "isSSA", "noVRegs" -> printClaim(key);
                case "registers" -> printRegisters();
                case "liveins" -> printLiveIns();
                case "body" -> printBody();
                default -> function.fields().print(key, out);
            }
        }
        return out.append("...\n").toString();
    }

    private void printProperties() {
        for (MachineFunction.Property property : MachineFunction.Property.values()) {
            if (function.is(property) || !simplify) {
                Yaml.printKey(out, property.key()).append(function.is(property)).append('\n');
            }
        }
    }

    // LLVM refuses a function that claims what a pass has since made false.
    private void printClaim(String key) {
        boolean holds = function.fields().get(key).bool(true)
                && switch (key) {
                    case "noPhis" -> hasNoPhis();
                    case "isSSA" -> function.isSsa();
                    default -> function.regs().isEmpty();
                };
        Yaml.printKey(out, key).append(holds).append('\n');
    }

    private boolean hasNoPhis() {
        for (Block block : function.blocks()) {
            if (block.first() != block.firstNonPhi()) {
                return false;
            }
        }
        return true;
    }

    private void printRegisters() {
        boolean any = false;
        for (Reg reg : function.regs()) {
            if (!reg.name().isEmpty()) {
                continue;
            }
            out.append(any ? "" : "registers:\n")
                    .append(REGISTER_START)
                    .append(reg.number())
                    .append(REGISTER_CLASS)
                    .append(InstrPrinter.classOrBank(reg));
            any = true;
            Yaml details = function.regDetails().isEmpty()
                    ? null
                    : function.regDetails().get(reg);
            if (details != null) {
                out.append(", preferred-register: '")
                        .append(preferred(details))
                        .append("', flags: [ ")
                        .append(details.get("flags").items().stream()
                                .map(Yaml::text)
                                .collect(Collectors.joining(", ")))
                        .append(" ] }\n");
            } else {
                out.append(simplify ? " }" : REGISTER_END).append('\n');
            }
        }
        out.append(any || simplify ? "" : "registers:       []\n");
    }

    private String preferred(Yaml details) {
        String written = details.get("preferred-register").text();
        return !written.startsWith("%")
                ? written
                : function.regs().stream()
                        .filter(reg -> reg.asWritten().equals(written))
                        .findFirst()
                        .map(Reg::toString)
                        .orElse("");
    }

    private void printLiveIns() {
        out.append(!function.liveIns().isEmpty() ? "liveins:\n" : simplify ? "" : "liveins:         []\n");
        for (MachineFunction.LiveIn liveIn : function.liveIns()) {
            out.append("  - { reg: '").append(liveIn.physical()).append('\'');
            if (liveIn.virtual() != null || !simplify) {
                out.append(", virtual-reg: '")
                        .append(liveIn.virtual() == null ? "" : liveIn.virtual())
                        .append('\'');
            }
            out.append(" }\n");
        }
    }

    private void printBody() {
        out.append("body:             |\n");
        for (Block block : function.blocks()) {
            out.append(block.previousInLayout() == null ? "  bb." : "  \n  bb.")
                    .append(block.number())
                    .append(block.label())
                    .append(":\n");
            int headingEnd = out.length();
            printSuccessors(block);
            printLiveIns(block);
            out.append(out.length() > headingEnd && block.first() != null ? "  \n" : "");
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                Instr next = instr.next();
                boolean bundleGoesOn = next != null && next.isInsideBundle();
                InstrPrinter.print(instr, out.append(instr.isInsideBundle() ? "      " : "    "));
                out.append(instr.isInsideBundle() == bundleGoesOn ? "\n" : bundleGoesOn ? " {\n" : "\n    }\n");
            }
        }
    }

    private void printSuccessors(Block block) {
        List<Block> successors = block.successors();
        boolean withProbabilities = !simplify || !isEvenlySplit(block);
        if ((successors.isEmpty() || !withProbabilities) && successors.equals(block.impliedSuccessors())) {
            return;
        }
        out.append("    successors:");
        for (int index = 0; index < successors.size(); index++) {
            out.append(index == 0 ? " " : ", ").append(successors.get(index));
            if (withProbabilities) {
                out.append("(0x")
                        .append(Long.toHexString(block.probability(index) | 1L << 32), 1, 9)
                        .append(')');
            }
        }
        out.append('\n');
    }

    private static boolean isEvenlySplit(Block block) {
        for (int index = 1; index < block.successors().size(); index++) {
            if (block.probability(index) != block.probability(0)) {
                return false;
            }
        }
        return true;
    }

    private void printLiveIns(Block block) {
        String separator = "    liveins: ";
        for (Block.LiveIn liveIn : block.liveIns()) {
            out.append(separator).append(liveIn.reg());
            if (liveIn.lanes() != -1) {
                out.append(String.format(Locale.ROOT, ":0x%016X", liveIn.lanes()));
            }
            separator = ", ";
        }
        out.append(block.liveIns().isEmpty() ? "" : "\n");
    }
}
