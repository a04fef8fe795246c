package dev.gisel.gmir.internal.pass;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.text.InstrPrinter;

/** A pass cannot handle an instruction. The function stays as far as the pass got. */
public final class PassFailure extends InputError {
    private static final long serialVersionUID = 1;

    private final String llvmMessage;
    private String llvmError = "";

    /**
     * Blames the user's instruction from which this one was made.
     *
     * @param summary LLVM's words for this kind of failure, such as "unable to legalize instruction"
     * @param reason why, in our words
     */
    public PassFailure(Instr instr, String summary, String reason, String hint) {
        super(instr.origin(), summary + ": " + reason, hint);
        llvmMessage = summary + ": " + InstrPrinter.printStandalone(instr) + " (in function: "
                + instr.function().name() + ")";
    }

    public PassFailure(Instr instr, String summary, String reason) {
        this(instr, summary, reason, "");
    }

    /** Notes that LLVM also reports an error about the function, which fails its run whatever the flags. */
    public PassFailure withLlvmError(MachineFunction function, String words) {
        llvmError = "in function " + function.name() + " " + function.ir().type() + ": " + words;
        return this;
    }

    /** Returns that error as LLVM words it, or empty. */
    public String llvmError() {
        return llvmError;
    }

    /** Returns the failure as LLVM words it, which tests pin. */
    public String llvmMessage() {
        return llvmMessage;
    }
}
