package dev.gisel.service.internal;

import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.checks.internal.run.Tool;
import dev.gisel.checks.internal.run.Unsupported;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.mc.internal.amdgpu.Listing;
import dev.gisel.mc.internal.amdgpu.McOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code llvm-mc} of RUN lines. gisel answers only where its output is LLVM's, so never with an error or a warning,
 * whose words are its own. Any other command goes to LLVM's program, or its line is skipped.
 */
final class LlvmMcTool implements Tool {
    private static final String NAME = "llvm-mc";

    private final @Nullable Tool llvms;

    private LlvmMcTool(@Nullable Tool llvms) {
        this.llvms = llvms;
    }

    /** Puts this before a runner's own llvm-mc, unless llc's arguments ask for a release whose assembly is not known. */
    static TestRunner addedTo(TestRunner runner, List<String> llcArguments) {
        for (String argument : llcArguments) {
            if (argument.startsWith("--llvm=") && !argument.equals("--llvm=" + Release.DEFAULT.number())) {
                return runner;
            }
        }
        return runner.with(NAME, new LlvmMcTool(runner.tool(NAME)));
    }

    @Override
    public Job prepare(List<String> words, TestFile test) {
        try {
            McArguments arguments = McArguments.parse(words);
            if (arguments.triple().isEmpty()) {
                return handedOn(words, test, "without a triple it is for the host");
            }
            McOptions options = arguments.options();
            return call -> run(call, arguments, options, words, test);
        } catch (UsageError | InputError e) {
            return handedOn(words, test, String.valueOf(e.getMessage()));
        }
    }

    private int run(Call call, McArguments arguments, McOptions options, List<String> words, TestFile test)
            throws IOException {
        String text = new String(call.read(arguments.input()), StandardCharsets.UTF_8);
        Listing listing;
        try {
            listing = Listing.of(options, new BufferedReader(new StringReader(text)), (severity, problem) -> {
                throw problem;
            });
        } catch (InputError first) {
            return handedOn(words, test, "line " + first.line().number() + ": " + first.getMessage())
                    .run(call);
        }
        if (listing.differsFromLlvm()) {
            return handedOn(words, test, "LLVM disassembles these bytes wrongly")
                    .run(call);
        }
        call.write(arguments.output(), listing.text());
        return 0;
    }

    private Job handedOn(List<String> words, TestFile test, String reason) {
        if (llvms == null) {
            throw new Unsupported("needs LLVM's " + NAME + ": " + reason);
        }
        return llvms.prepare(words, test);
    }
}
