package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.service.internal.compile.FailedFunction;
import dev.gisel.service.internal.compile.Llc;
import dev.gisel.service.internal.compile.Route;
import dev.gisel.service.internal.compile.Splice;
import dev.gisel.service.internal.compile.StageFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code gisel compile}. */
final class CompileCommand implements Command {
    private static final String HELP = """
            Usage: gisel compile [FLAGS] FILE [-o OUT]

            Compiles LLVM IR or bitcode with the llc of LLVM 22 or 23. llc translates it, gisel does the rest of
            GlobalISel, and llc finishes. The flags of 'gisel llc' choose the GPU and the rules.

              -filetype=asm|obj|null   what to write; default: assembly
              --llc PATH               default: the first of llc-22, llc and llc-23 on the PATH that suits the triple and --llvm
              --fallback               leaves to LLVM, and lists, the functions that gisel cannot handle
              --combine                also runs gisel-combine
              --keep DIR               keeps the MIR of each stage there
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        String fileType = own.value("filetype");
        String llc = own.value("llc");
        String keep = own.value("keep");
        boolean wantsFallback = own.isOn("fallback");
        boolean combines = own.isOn("combine");
        LlcArguments arguments = own.rest(console);
        Settings settings = arguments.settings();
        boolean fallsBack = wantsFallback || settings.onFailure != Settings.OnFailure.STOP;
        check(arguments, fileType);
        byte[] source = console.read(arguments.input());
        String file = Console.nameOf(arguments.input());
        Llc program = Llc.agreedWith(settings, llc, source);
        // llc would only warn of an unknown GPU. Of an unknown feature it warns itself.
        Subtargets unused = new Subtargets(settings, IrModule.NONE, warning -> {});
        try (StageFolder folder = keep.isEmpty() ? StageFolder.temporary() : StageFolder.kept(Path.of(keep))) {
            Splice splice = new Splice(program, settings, List.of(), folder, fallsBack);
            Optional<Path> result = Optional.empty();
            String failure = "";
            try {
                List<String> lastFlags = fileType.isEmpty() ? List.of() : List.of("-filetype=" + fileType);
                result = splice.compile(source, Route.of(settings, program.release(), combines), lastFlags);
            } catch (InputError e) {
                failure = folder.withInputNamed(
                        file, e.toDiagnostic(Diagnostic.Severity.ERROR, file).render());
            }
            report(splice.refusals(), fallsBack, file, console);
            console.printError(splice.warnings() + failure);
            if (result.isPresent() && !fileType.equals("null")) {
                console.copy(result.get(), arguments.output());
            }
            return result.isPresent() ? DONE : FAILED;
        }
    }

    private static void check(LlcArguments arguments, String fileType) {
        Settings settings = arguments.settings();
        String input = arguments.input();
        if (!List.of("", "asm", "obj", "null").contains(fileType)) {
            throw new UsageError("-filetype cannot be '" + fileType + "'", "it takes asm, obj, null");
        }
        if (settings.passes != null) {
            throw new UsageError("compile runs all passes, and takes no -run-pass", "'gisel llc' runs single passes");
        }
        if (settings.stretch != null && settings.stretch.start() != null) {
            throw new UsageError(
                    "compile starts with the IR, and takes no -start-before or -start-after",
                    "'gisel llc' starts anywhere, on MIR");
        }
        if (arguments.timesPasses()) {
            throw new UsageError("compile takes no -time-passes", "'gisel llc' times the passes on what --keep leaves");
        }
        if ("false".equals(settings.switches.get("global-isel"))) {
            throw new UsageError("compile has no other selector than GlobalISel", "llc alone runs SelectionDAG");
        }
        if (input.endsWith(".mir")) {
            throw new InputError(SourceLine.NONE, input + " is MIR, not LLVM IR", "'gisel llc' runs passes on MIR");
        }
    }

    private static void report(List<FailedFunction> refusals, boolean fellBack, String file, Console console) {
        for (int index = 0; index < refusals.size(); index++) {
            FailedFunction refusal = refusals.get(index);
            String hint = index == refusals.size() - 1
                    ? "--fallback leaves such functions to LLVM, and --keep DIR keeps their MIR"
                    : "";
            Diagnostic diagnostic = fellBack
                    ? refusal.toDiagnostic(Diagnostic.Severity.WARNING, file, "LLVM takes over", "")
                    : refusal.toDiagnostic(Diagnostic.Severity.ERROR, file, "cannot compile", hint);
            console.printError(diagnostic.render());
        }
    }
}
