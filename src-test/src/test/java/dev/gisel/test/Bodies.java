package dev.gisel.test;

import dev.gisel.api.Gisel;
import dev.gisel.gmir.Diagnostic;

/** Wraps lines of MIR in a function, and legalizes it. */
final class Bodies {
    private Bodies() {}

    static String function(String lines) {
        return "---\nname: f\nbody: |\n  bb.0:\n" + lines.indent(4) + "...\n";
    }

    static Gisel legalizer(String gpu) {
        return Gisel.forGpu(gpu).withPasses("legalizer").verifying();
    }

    static String output(Gisel gisel, String lines) {
        return gisel.run(function(lines))
                .getOrElseThrow(errors -> new AssertionError(errors.getLast().render() + lines))
                .mir();
    }

    static Diagnostic error(Gisel gisel, String lines) {
        return gisel.run(function(lines))
                .swap()
                .getOrElseThrow(output -> new AssertionError("no error:\n" + output.mir()))
                .getLast();
    }
}
