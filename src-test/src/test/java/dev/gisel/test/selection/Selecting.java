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
        return mirOf(run(on(gpu), heading, body));
    }

    static String selected(Gisel gisel, String body) {
        return mirOf(run(gisel, "", body));
    }

    static String refusal(String gpu, String body) {
        return refusal(on(gpu), body);
    }

    static String refusal(Gisel gisel, String body) {
        return render(run(gisel, "", body).getLeft());
    }

    static Gisel on(String gpu) {
        return Gisel.forGpu(gpu)
                .withTriple("amdgcn")
                .withPasses("instruction-select")
                .verifying();
    }

    private static Either<ImmutableList<Diagnostic>, Output> run(Gisel gisel, String heading, String body) {
        return gisel.run("---\nname: f\nlegalized: true\nregBankSelected: true\n" + heading + "body: |\n  bb.0:\n"
                + body.indent(4));
    }

    private static String mirOf(Either<ImmutableList<Diagnostic>, Output> result) {
        return result.getOrElseThrow(errors -> new AssertionError(render(errors)))
                .mir();
    }

    private static String render(ImmutableList<Diagnostic> errors) {
        return errors.collect(Diagnostic::render).makeString("");
    }
}
