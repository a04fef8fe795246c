package dev.gisel.service.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.checks.internal.run.LlvmIr;
import dev.gisel.checks.internal.run.Unsupported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A RUN line's {@code llc} that names passes of both sides, or starts in mid-pipeline. The MIR goes to and fro. */
final class Relay {
    /** One side's turn, and the flags that say which passes it runs. */
    private record Turn(boolean isLlvms, List<String> flags) {}

    private final Llc llc;
    private final LlcTool onMir;
    private final LlcLine line;
    private final Call call;
    private final List<Turn> turns = new ArrayList<>();

    Relay(Llc llc, LlcTool onMir, LlcLine line, Call call) {
        line.refuseRuleSwitches();
        this.llc = llc;
        this.onMir = onMir;
        this.line = line;
        this.call = call;
    }

    /** Runs the passes of {@code -run-pass}, and returns the exit status. */
    int runNamed(byte[] input) throws IOException {
        if (line.last("passes").isPresent()) {
            throw new Unsupported("llc: -passes names both gisel's passes and others; -run-pass may");
        }
        for (String pass : line.passes()) {
            boolean isLlvms = !Passes.names().contains(pass);
            if (turns.isEmpty() || turns.get(turns.size() - 1).isLlvms != isLlvms) {
                turns.add(new Turn(isLlvms, new ArrayList<>()));
            }
            turns.get(turns.size() - 1).flags.add("-run-pass=" + pass);
        }
        return run(input);
    }

    /**
     * Runs this stretch of gisel's, and leaves to LLVM what the line has before and after it.
     *
     * @param startsWithIt whether the input is ready for its first pass
     */
    int runAround(List<String> own, boolean startsWithIt, byte[] input) throws IOException {
        List<String> before = new ArrayList<>(line.words(name -> name.startsWith("start-")));
        before.add("-stop-before=" + own.get(0));
        if (!startsWithIt) {
            turns.add(new Turn(true, before));
        }
        turns.add(new Turn(false, List.of("-run-pass=" + String.join(",", own))));
        List<String> flags = new ArrayList<>(List.of("-start-after=" + own.get(own.size() - 1)));
        flags.addAll(line.words(name -> name.startsWith("stop-") || name.equals("filetype")));
        turns.add(new Turn(true, flags));
        return run(input);
    }

    private int run(byte[] input) throws IOException {
        try (StageFolder folder = StageFolder.temporary()) {
            Path file = Files.write(folder.next(LlvmIr.is(input) ? "input.ll" : "input.mir"), input);
            String name = call.shown(line.input());
            for (int index = 0; index < turns.size(); index++) {
                Turn turn = turns.get(index);
                if (index > 0) {
                    MirText mir = MirText.read(file);
                    (turn.isLlvms ? HandOver.toLlvm(mir) : HandOver.toGisel(mir)).write(file);
                    name = call.shown(line.input()) + " (after LLVM's passes)";
                }
                Path next = folder.next("output.mir");
                if (turn.isLlvms) {
                    byLlvm(turn, file, next);
                } else if (!byGisel(turn, file, name, next)) {
                    return 1;
                }
                file = next;
            }
            if (Files.exists(file) && !line.value("filetype", "").equals("null")) {
                call.write(line.output(), Files.readAllBytes(file));
            }
            return call.hasFailed() ? 1 : 0;
        }
    }

    private void byLlvm(Turn turn, Path input, Path output) throws IOException {
        List<String> words = new ArrayList<>(line.sharedWords(llc::takes));
        words.addAll(turn.flags);
        words.addAll(List.of(input.toString(), "-o", output.toString()));
        Llc.Ending ending = llc.run(words);
        if (ending.status() != 0) {
            throw new LlcFailure("run " + String.join(" ", turn.flags), ending);
        }
        call.printError(ending.messages());
    }

    private boolean byGisel(Turn turn, Path input, String name, Path output) throws IOException {
        List<String> words = new ArrayList<>(line.sharedWords(LlcLine::isGisels));
        words.addAll(turn.flags);
        LlcArguments arguments = onMir.withExtraArguments(words);
        arguments.settings().release = llc.release();
        Optional<String> mir = onMir.runPasses(arguments, new String(Files.readAllBytes(input), UTF_8), name, call);
        Files.writeString(output, mir.orElse(""));
        return mir.isPresent();
    }
}
