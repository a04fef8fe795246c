package dev.gisel.selector.internal.amdgpu;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.text.MirPrinter;
import dev.gisel.gmir.internal.text.MirReader;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.selector.internal.InstructionSelect;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Runs the selector on one block of instructions that have their banks. */
final class Selecting {
    private Selecting() {}

    static String selected(String gpu, String body) {
        return selected(gpu, "", body);
    }

    static String selected(String gpu, String heading, String body) {
        return file(gpu, "", function(heading, body));
    }

    static String function(String heading, String body) {
        return "---\nname: f\nlegalized: true\nregBankSelected: true\n" + heading + "body: |\n  bb.0:\n"
                + body.indent(4);
    }

    static String refusal(String gpu, String body) {
        return assertThrows(InputError.class, () -> selected(gpu, body))
                .toDiagnostic(Diagnostic.Severity.ERROR, "f.mir")
                .render();
    }

    static String file(String gpu, String features, String mir) {
        return file(Release.DEFAULT, gpu, features, mir);
    }

    static String file(Release release, String gpu, String features, String mir) {
        try {
            MirReader reader = new MirReader(new BufferedReader(new StringReader(mir)));
            Target target = Target.all().iterator().next().in(release);
            Pass pass = new InstructionSelect();
            IrModule module = pass.prepare(reader.module(), target);
            FunctionParser parser = new FunctionParser(Objects.requireNonNull(reader.next()));
            MachineFunction function =
                    parser.parse(parser.irFunction(module), target.subtarget("amdgcn", gpu, features));
            Verifier.verify(function);
            pass.run(function, PassContext.DEFAULT);
            Verifier.verify(function);
            StringBuilder out = new StringBuilder();
            MirPrinter.print(module, out);
            return out + MirPrinter.print(function, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
