package dev.gisel.test.selection;

import dev.gisel.api.Gisel;
import dev.gisel.api.Output;
import dev.gisel.gmir.Diagnostic;
import io.vavr.control.Either;
import org.eclipse.collections.api.list.ImmutableList;

/** Runs the selector on one block of instructions that have their banks. */
final class Selecting {
    private Selecting() {}

    static String selected(String gpu, String body) {
        return selected(gpu, "", body);
    }

    static String selected(String gpu, String heading, String body) {
        return run(gpu, heading, body)
                .getOrElseThrow(errors -> new AssertionError(render(errors)))
                .mir();
    }

    static String refusal(String gpu, String body) {
        return render(run(gpu, "", body).getLeft());
    }

    private static Either<ImmutableList<Diagnostic>, Output> run(String gpu, String heading, String body) {
        String mir = "---\nname: f\nlegalized: true\nregBankSelected: true\n" + heading + "body: |\n  bb.0:\n"
                + body.indent(4);
        return Gisel.forGpu(gpu)
                .withTriple("amdgcn")
                .withPasses("instruction-select")
                .verifying()
                .run(mir);
    }

    private static String render(ImmutableList<Diagnostic> errors) {
        return errors.collect(Diagnostic::render).makeString("");
    }
}
