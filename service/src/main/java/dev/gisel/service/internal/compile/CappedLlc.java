package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Passes;
import dev.gisel.semantics.internal.judge.OtherCompiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs passes of an llc that may crash, or grow without end. */
public final class CappedLlc implements OtherCompiler {
    /** Processor time, so that the machine's load makes no hang. A run gets a second more for each 100 kB of input. */
    private static final int SECONDS = 3;

    /** Whatever function runs out of time among others is tried again alone. */
    private static final int SECONDS_FOR_MANY = 1;

    private static final int KILOBYTES = 1_000_000;

    /** What a shell reports of a program that SIGXCPU has ended. */
    private static final int OUT_OF_TIME = 128 + 24;

    private final Llc llc;
    private final List<String> flags;

    /** Of the words of a command line, the llc gets the flags that hold for every pass. */
    public CappedLlc(Llc llc, List<String> words) {
        this.llc = llc;
        flags = new LlcLine(words, word -> true)
                .sharedWords(name -> llc.takes(name) && !name.matches("global-isel-abort|pass-remarks-missed"));
    }

    /** Returns the flags that say what to compile for. */
    public List<String> flags() {
        return flags;
    }

    @Override
    public Run run(String mir, List<String> passes) {
        try (StageFolder folder = StageFolder.temporary()) {
            Path input = Files.writeString(folder.next("input.mir"), HandOver.readable(mir));
            Path output = folder.next("output.mir");
            List<String> words =
                    new ArrayList<>(List.of("-march=" + Passes.target("").architecture()));
            if (mir.contains("target triple") || flags.stream().anyMatch(flag -> flag.matches("--?m(triple|arch).*"))) {
                words.clear();
            }
            words.addAll(flags);
            words.add("-run-pass=" + (passes.isEmpty() ? "none" : String.join(",", passes)));
            words.addAll(List.of(
                    "-global-isel-abort=0",
                    "-pass-remarks-missed=.",
                    "-debug-pass=Executions",
                    input.toString(),
                    "-o",
                    output.toString()));
            boolean isAlone = mir.indexOf("\nname:") == mir.lastIndexOf("\nname:");
            Llc.Ending ending =
                    llc.runCapped(words, (isAlone ? SECONDS : SECONDS_FOR_MANY) + mir.length() / 100_000, KILOBYTES);
            String messages = folder.withInputNamed("input", ending.messages());
            if (ending.status() == 0) {
                return new Run(End.DONE, Files.readString(output), messages);
            }
            boolean isOver = ending.status() == OUT_OF_TIME
                    || messages.contains("out of memory")
                    || messages.contains("bad_alloc");
            return new Run(isOver ? End.OVER_ITS_CAP : End.FAILED, "", messages);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
