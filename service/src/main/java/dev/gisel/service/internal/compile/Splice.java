package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.checks.internal.run.LlvmIr;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.pass.PassWarning;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compiles LLVM IR: {@code llc} translates it, gisel does the rest of GlobalISel, and {@code llc} finishes. The MIR changes hands as files. */
public final class Splice {
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private final Llc llc;
    private final Settings settings;
    private final List<String> llcFlags;
    private final StageFolder folder;
    private final boolean fallsBack;
    private final List<FailedFunction> refusals = new ArrayList<>();
    private final StringBuilder warnings = new StringBuilder();

    /**
     * @param llcFlags go to every run of llc, after those that the settings imply
     * @param fallsBack whether a refused function is left to LLVM
     */
    public Splice(Llc llc, Settings settings, List<String> llcFlags, StageFolder folder, boolean fallsBack) {
        this.llc = llc;
        this.settings = settings;
        this.llcFlags = new ArrayList<>(flagsOf(settings, llc));
        this.llcFlags.addAll(llcFlags);
        this.folder = folder;
        this.fallsBack = fallsBack;
    }

    private static List<String> flagsOf(Settings settings, Llc llc) {
        Map<String, String> values = new TreeMap<>(settings.switches);
        values.keySet().removeAll(List.of("filetype", "time-passes", "global-isel"));
        values.keySet().removeIf(name -> !llc.takes(name));
        values.put("mtriple", settings.triple);
        values.put("march", settings.architecture);
        values.put("mcpu", settings.processor);
        values.put("mattr", settings.features);
        values.put("verify-machineinstrs", settings.verifyAfterPasses ? "true" : "");
        List<String> flags = new ArrayList<>(List.of("-O" + settings.optLevel, "-global-isel", "-global-isel-abort=0"));
        values.forEach((name, value) -> {
            if (!value.isEmpty()) {
                flags.add("-" + name + (value.equals("true") ? "" : "=" + value));
            }
        });
        return flags;
    }

    /** Returns the functions that have been refused so far. */
    public List<FailedFunction> refusals() {
        return refusals;
    }

    /** Returns what llc had to say in the runs that succeeded. */
    public String warnings() {
        return warnings.toString();
    }

    /**
     * Returns the file with the result, or none if a function was refused that may not fall back.
     *
     * @param lastFlags go to the run of llc that writes the result
     * @throws InputError if llc fails, or the target is not known
     */
    public Optional<Path> compile(byte[] source, Route route, List<String> lastFlags) throws IOException {
        MirText mir = translate(source, route.translationEnd());
        List<String> names =
                mir.functions().stream().map(MirText.Function::name).toList();
        for (MirText.Function function : mir.functions()) {
            if (function.hasFailed()) {
                refusals.add(new FailedFunction(
                        function.name(), new InputError(SourceLine.NONE, "llc cannot translate its IR")));
            }
        }
        mir = mir.keeping(function -> !function.hasFailed());
        if (!route.passes().isEmpty() && (fallsBack || refusals.isEmpty())) {
            MirText after = byGisel(mir, route);
            mir = route.showsBlockNumbers() ? after.changing(mir, BlockNumbers::restored) : after;
        }
        if (!fallsBack && !refusals.isEmpty()) {
            return Optional.empty();
        }
        mir = completed(mir, names);
        Path whole = (route.leavesMir() ? mir : route.emits() ? HandOver.toEmission(mir) : HandOver.toLlvm(mir))
                .write(folder.next("all-functions.mir"));
        if (route.leavesMir()) {
            return Optional.of(whole);
        }
        List<String> flags = new ArrayList<>(route.finish());
        flags.addAll(lastFlags);
        if (settings.simplify) {
            flags.add("-simplify-mir");
        }
        Path output = runLlc("finish the selected code", flags, whole, folder.next("output"));
        if (route.showsBlockNumbers() && Files.exists(output)) {
            MirText.read(output).changing(mir, BlockNumbers::restored).write(output);
        }
        return Optional.of(output);
    }

    /** Runs llc from the start to where a flag stops it. */
    MirText translate(byte[] source, String stopFlag) throws IOException {
        int start = new String(source, StandardCharsets.ISO_8859_1).startsWith(BYTE_ORDER_MARK)
                ? BYTE_ORDER_MARK.length()
                : 0;
        Path input = Files.write(
                folder.next(LlvmIr.isBitcode(source) ? "input.bc" : "input.ll"),
                Arrays.copyOfRange(source, start, source.length));
        if (settings.triple.isEmpty() && DeclaredTriple.in(source).isEmpty()) {
            llcFlags.add("-mtriple="
                    + (settings.architecture.isEmpty()
                            ? Subtargets.target(settings).architecture()
                            : settings.architecture));
        }
        Path output = folder.next("translated.mir");
        MirText mir = MirText.read(runLlc("translate the IR", List.of(stopFlag), input, output));
        if (mir.functions().stream().noneMatch(MirText.Function::isUnnamed)) {
            return mir;
        }
        MirText read = MirText.read(runLlc("print the IR", List.of(Unnamed.STOP_AT_ONCE), input, output));
        Path named = Files.writeString(folder.next("named.ll"), Unnamed.named(read));
        return MirText.read(runLlc("translate the IR", List.of(stopFlag), named, output));
    }

    /** LLVM's passes need a body for every function of the module, so those that are missing get a stand-in. */
    private static MirText completed(MirText mir, List<String> names) {
        Map<String, MirText.Function> present = mir.byName();
        return new MirText(
                mir.module(),
                names.stream()
                        .map(name -> present.getOrDefault(name, MirText.Function.givenUp(name)))
                        .toList());
    }

    private MirText byGisel(MirText mir, Route route) throws IOException {
        Settings own = HandOver.settingsForGisel(settings);
        own.passes = route.passes();
        own.onFailure = Settings.OnFailure.MARK;
        own.verifyAfterPasses = true;
        // Of all but the passes' own findings, llc has warned already.
        own.warned = warning -> warnings.append(PassWarning.inLlvmsWords(warning));
        Path input = folder.next("before-gisel.mir");
        Path output = folder.next("after-gisel.mir");
        Deque<InputError> causes = new ArrayDeque<>();
        for (MirText readable = HandOver.toGisel(mir); ; causes.clear()) {
            try (BufferedReader in = Files.newBufferedReader(readable.write(input));
                    Writer out = Files.newBufferedWriter(output)) {
                new Pipeline(own, route.emits() ? new LostState() : Pipeline.Observer.NONE)
                        .run(in, out, failure -> causes.add(failure.error()));
                break;
            } catch (InputError unread) {
                MirText.Function blamed = readable.functionAt(unread.line().number());
                if (blamed == null) {
                    throw new InputError(SourceLine.NONE, unread.getMessage(), unread.hint());
                }
                refusals.add(new FailedFunction(blamed.name(), unread));
                readable = readable.keeping(function -> !function.name().equals(blamed.name()));
            }
        }
        MirText result = MirText.read(output);
        for (MirText.Function function : result.functions()) {
            if (function.hasFailed()) {
                refusals.add(new FailedFunction(function.name(), causes.remove()));
            }
        }
        return result.keeping(function -> !function.hasFailed());
    }

    private Path runLlc(String task, List<String> flags, Path input, Path output) throws IOException {
        List<String> arguments = new ArrayList<>(llcFlags);
        arguments.addAll(flags);
        arguments.addAll(List.of(input.toString(), "-o", output.toString()));
        Llc.Ending ending = llc.run(arguments);
        if (ending.status() != 0) {
            throw new LlcFailure(task, ending);
        }
        if (warnings.indexOf(ending.messages()) < 0) {
            warnings.append(ending.messages());
        }
        return output;
    }
}
