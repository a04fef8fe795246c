package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;

/** Hears what a file holds, in its order. */
interface Listener {
    void instruction(AluInstruction instruction, SourceLine line);

    /** Hears of a label, a directive or a blank line, as it is to be printed. */
    void other(String text);

    void problem(Diagnostic.Severity severity, InputError problem);
}
