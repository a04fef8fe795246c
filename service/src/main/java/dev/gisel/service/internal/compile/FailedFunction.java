package dev.gisel.service.internal.compile;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;

/**
 * A function that did not get through a pass.
 *
 * @param cause says why, and quotes the line of MIR
 */
public record FailedFunction(String function, InputError cause) {
    public Diagnostic toDiagnostic(Diagnostic.Severity severity, String file, String opening, String hint) {
        String instruction = cause.line().text().strip();
        String message = opening + " function '" + function + "': " + cause.getMessage()
                + (instruction.isEmpty() ? "" : "\n  " + instruction);
        return new Diagnostic(severity, file, 0, 0, message, "", hint);
    }
}
