package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.checks.internal.run.Unsupported;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A RUN line's {@code llc -global-isel} on LLVM IR: {@code gisel compile}, with LLVM's words for what fails. */
final class CompiledLine {
    private final Llc llc;
    private final LlcTool onMir;
    private final LlcLine line;
    private final Call call;
    private final LlcArguments arguments;

    CompiledLine(Llc llc, LlcTool onMir, LlcLine line, Call call) {
        line.refuseRuleSwitches();
        this.llc = llc;
        this.onMir = onMir;
        this.line = line;
        this.call = call;
        List<String> words = new ArrayList<>(line.sharedWords(LlcLine::isGisels));
        words.addAll(line.words(name -> name.startsWith("stop-")));
        this.arguments = onMir.withExtraArguments(words);
        arguments.settings().release = llc.release();
    }

    /** Returns the exit status. */
    int run(byte[] source) throws IOException {
        onMir.complete(arguments, call);
        Settings settings = arguments.settings();
        String file = call.shown(line.input());
        List<String> forLlc = line.sharedWords(name -> !LlcArguments.knows(name));
        try (StageFolder folder = StageFolder.temporary()) {
            Route route = Route.of(settings, llc.release(), false);
            Splice splice = new Splice(llc, settings, forLlc, folder, settings.onFailure != Settings.OnFailure.STOP);
            Optional<Path> result = splice.compile(source, route, line.words("filetype"::equals));
            call.printError(folder.withInputNamed(file, splice.warnings()));
            tellOf(splice.refusals(), source, folder);
            if (result.isPresent() && Files.exists(result.get())) {
                call.write(line.output(), Files.readAllBytes(result.get()));
            }
            if (result.isPresent() && onMir.hasSecondOpinion()) {
                settings.passes = route.passes();
                String mir = Translation.of(source, file, llc, settings, forLlc);
                onMir.askSecondOpinion(arguments, mir, Translation.nameOf(file), call);
            }
            return call.hasFailed() ? 1 : 0;
        } catch (InputError e) {
            throw e instanceof LlcFailure || e.line().number() != 0 ? e : new Unsupported("llc: " + e.getMessage());
        }
    }

    private void tellOf(List<FailedFunction> refusals, byte[] source, StageFolder folder) throws IOException {
        if (refusals.stream().anyMatch(CompiledLine::isTranslators)) {
            repeatTranslation(source, folder);
        }
        Settings.OnFailure onFailure = arguments.settings().onFailure;
        for (FailedFunction refusal : refusals) {
            InputError cause = refusal.cause();
            String message = "cannot compile function '" + refusal.function() + "': " + cause.getMessage();
            if (cause instanceof InternalFault) {
                // Not even 'not' may take this for a success.
                throw new InputError(call.runLine(), message, cause.hint());
            }
            String words = cause instanceof PassFailure failure ? failure.llvmMessage() : cause.getMessage();
            if (LlcTool.printLlvmError(cause, call) || onFailure == Settings.OnFailure.STOP) {
                call.report(message, cause.hint());
            }
            if (onFailure == Settings.OnFailure.STOP) {
                call.printError("LLVM ERROR: " + words + "\n");
                return;
            }
            if (cause instanceof PassFailure && arguments.wantsRemarksOf(Passes.named(passOf(words)))) {
                call.printError("remark: <unknown>:0:0: " + words + "\n");
            }
            if (onFailure == Settings.OnFailure.MARK_AND_WARN) {
                call.printError("warning: Instruction selection used fallback path for " + refusal.function() + "\n");
            }
        }
    }

    private static boolean isTranslators(FailedFunction refusal) {
        return refusal.cause().line().number() == 0 && !(refusal.cause() instanceof PassFailure);
    }

    private static String passOf(String words) {
        return words.startsWith("unable to legalize")
                ? Route.LEGALIZER
                : words.startsWith("cannot select") ? Route.SELECTOR : "regbankselect";
    }

    /** The first run of llc only marked what it could not translate. With the line's own flags it says why. */
    private void repeatTranslation(byte[] source, StageFolder folder) throws IOException {
        List<String> words = new ArrayList<>(line.sharedWords(llc::takes));
        words.addAll(
                List.of(Route.AFTER_TRANSLATION, "-o", folder.next("again.mir").toString()));
        words.add(Files.write(folder.next("again.ll"), source).toString());
        Llc.Ending ending = llc.run(words);
        if (ending.status() != 0) {
            throw new LlcFailure("translate the IR", ending);
        }
        call.printError(ending.messages());
    }
}
