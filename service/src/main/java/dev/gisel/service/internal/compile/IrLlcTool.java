package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.Tool;
import dev.gisel.checks.internal.run.Unsupported;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code llc} in a RUN line, where LLVM's is at hand: IR is compiled as by {@code gisel compile}, MIR as without it. */
public final class IrLlcTool implements Tool {
    private final Llc llc;
    private final List<String> extraArguments;
    private final LlcTool onMir;

    /** Takes its extra arguments and rules from the tool for MIR. */
    public IrLlcTool(Llc llc, LlcTool onMir) {
        this.llc = llc;
        this.extraArguments = onMir.extraArguments();
        this.onMir = onMir;
    }

    @Override
    public Job prepare(List<String> words, TestFile test) {
        if (!test.name().endsWith(".ll") || words.stream().anyMatch(word -> word.matches("--?run-pass(=.*)?"))) {
            return onMir.prepare(words, test);
        }
        List<String> known = new ArrayList<>(extraArguments);
        List<String> forLlc = new ArrayList<>();
        List<String> forLastRun = new ArrayList<>();
        String stopFlag = "";
        String stopPass = "";
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            String[] flag = word.replaceFirst("^--?", "").split("=", 2);
            boolean isFlag = word.startsWith("-") && word.length() > 1;
            if (isFlag && flag[0].startsWith("stop-")) {
                stopFlag = flag[0];
                stopPass = flag.length == 2 ? flag[1] : ++index < words.size() ? words.get(index) : "";
            } else if (isFlag && flag[0].matches("start-.*|passes|enable-new-pm")) {
                throw new Unsupported("llc: " + word + " on LLVM IR");
            } else if (isFlag && flag[0].equals("filetype") && flag.length == 2) {
                forLastRun.add(word);
            } else {
                (!isFlag || LlcArguments.knows(flag[0]) ? known : forLlc).add(word);
            }
        }
        try {
            LlcArguments arguments = new LlcArguments(known);
            if (!"true".equals(arguments.settings().switches.get("global-isel"))) {
                throw new Unsupported("llc: without -global-isel, none of gisel's passes would run");
            }
            Route whole = Route.of(arguments.settings(), false);
            Route route = stopFlag.isEmpty() ? whole : whole.stopping(stopFlag.equals("stop-after"), stopPass);
            return call -> {
                onMir.loadRules(arguments, call);
                return run(arguments, route, forLlc, forLastRun, call);
            };
        } catch (UsageError e) {
            throw new Unsupported("llc: " + e.getMessage());
        }
    }

    private int run(LlcArguments arguments, Route route, List<String> forLlc, List<String> forLastRun, Call call)
            throws IOException {
        boolean fallsBack = arguments.settings().onFailure != Settings.OnFailure.STOP;
        try (StageFolder folder = StageFolder.temporary()) {
            Splice splice = new Splice(llc, arguments.settings(), forLlc, folder, fallsBack);
            Optional<Path> result = splice.compile(call.read(arguments.input()), route, forLastRun);
            call.printError(splice.warnings());
            if (result.isPresent()) {
                call.write(arguments.output(), Files.readAllBytes(result.get()));
                return 0;
            }
            Refusal first = splice.refusals().get(0);
            String words = first.cause() instanceof PassFailure failure
                    ? failure.llvmMessage()
                    : first.cause().getMessage();
            call.printError("LLVM ERROR: " + words + "\n");
            call.report(
                    "cannot compile function '" + first.function() + "': "
                            + first.cause().getMessage(),
                    first.cause().hint());
        } catch (LlcFailure e) {
            call.printError(e.messages());
            call.report(e.getMessage(), "");
        } catch (InputError e) {
            throw new Unsupported("llc: " + e.getMessage());
        }
        return 1;
    }
}
