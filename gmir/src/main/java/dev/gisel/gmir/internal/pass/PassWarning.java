package dev.gisel.gmir.internal.pass;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.ArrayList;
import java.util.List;

/** A pass went on, but the instruction will not do what it says. */
public final class PassWarning extends InputError {
    private static final long serialVersionUID = 1;

    private record Raised(List<PassWarning> warnings) {}

    private final String llvmLine;

    private PassWarning(Instr instr, String words, String hint) {
        super(instr.origin(), "in function " + instr.function().name() + ": " + words, hint);
        llvmLine = "warning: <unknown>:0:0: in function " + instr.function().name() + " "
                + instr.function().ir().type() + ": " + words + "\n";
    }

    /** The words are those of LLVM, which tests pin. */
    public static void raise(Instr instr, String words, String hint) {
        raisedIn(instr.function()).add(new PassWarning(instr, words, hint));
    }

    public static List<PassWarning> raisedIn(MachineFunction function) {
        return function.attachment(Raised.class, unused -> new Raised(new ArrayList<>())).warnings;
    }

    /** Returns a warning as LLVM's llc prints it; nothing for one that is not a pass's. */
    public static String inLlvmsWords(InputError warning) {
        return warning instanceof PassWarning own ? own.llvmLine : "";
    }
}
