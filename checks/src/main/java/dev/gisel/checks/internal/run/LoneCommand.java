package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Runs a tool as a program of its own, on real files and streams, for a test runner other than gisel's. */
public final class LoneCommand {
    private LoneCommand() {}

    /** Returns the exit status. Throws {@link InputError} for what the tool lacks. */
    public static int run(Tool tool, List<String> arguments, InputStream in, OutputStream out, OutputStream err)
            throws IOException {
        try (Workspace workspace = Workspace.ofCurrentFolder()) {
            Call call = new Call(workspace, SourceLine.NONE, new Corrections(Set.of()), in);
            int status = tool.prepare(arguments, workspace.test()).run(call);
            call.errors.writeTo(err);
            if (call.errors.size() == 0) {
                for (Problem problem : call.problems) {
                    err.write(problem.diagnostic().render().getBytes(UTF_8));
                }
            }
            call.piped.writeTo(out);
            return status;
        } catch (Unsupported e) {
            throw new InputError(SourceLine.NONE, e.reason);
        }
    }
}
