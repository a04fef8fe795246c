package dev.gisel.checks.internal.run;

import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheck;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.checks.internal.filecheck.Mismatch;
import java.io.IOException;
import java.util.List;

/** {@code FileCheck} in a RUN line. */
final class FileCheckTool implements Tool {
    @Override
    public Job prepare(List<String> arguments, TestFile test) {
        return call -> {
            try {
                return run(FileCheckOptions.parse(arguments), call);
            } catch (BadChecks e) {
                call.printError(e.diagnostic().render());
                if (e.diagnostic().line() == 0) {
                    call.report(
                            "FileCheck: " + e.diagnostic().message(),
                            e.diagnostic().hint());
                } else {
                    call.report(Problem.of(test, e.diagnostic()));
                }
                return e.status();
            }
        };
    }

    private static int run(FileCheckOptions options, Call call) throws IOException {
        String checks = options.checkFile();
        String input = options.inputFile();
        FileCheck result =
                new FileCheck(options, call.shown(checks), call.read(checks), call.shown(input), call.read(input));
        for (Mismatch mismatch : result.mismatches()) {
            call.report(Problem.of(call.workspace().test(), mismatch));
        }
        call.sawEveryFunction = result.reachedTheEnd();
        call.printError(result.report(false));
        return result.status();
    }
}
