package dev.gisel.service.internal.compile;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** LLVM's {@code llc}, in the one version whose MIR gisel speaks. It is started directly, never through a shell. */
public final class Llc {
    private static final String VERSION = "22";
    private static final List<String> USUAL_NAMES = List.of("llc-" + VERSION, "llc");
    private static final String INSTALL =
            "install LLVM " + VERSION + " (on Debian, the package llvm-" + VERSION + "), or name its llc with --llc";
    private static final Pattern VERSION_LINE = Pattern.compile("LLVM version (\\d+)\\S*");

    /** How a run ended, and what it wrote to its two streams. */
    record Ending(int status, String messages) {}

    private final Path program;

    private Llc(Path program) {
        this.program = program;
    }

    /**
     * Finds the program of this name or path; for an empty one, under its usual names.
     *
     * @throws InputError if it is missing or of another version
     */
    public static Llc find(String given) throws IOException {
        for (String name : given.isEmpty() ? USUAL_NAMES : List.of(given)) {
            for (Path program : locate(name)) {
                String answer = run(program, List.of("--version")).messages;
                // The launcher may stand in for llc, earlier on the PATH.
                if (answer.lines().anyMatch(line -> line.startsWith("gisel "))) {
                    continue;
                }
                Matcher version = VERSION_LINE.matcher(answer);
                if (!version.find()) {
                    throw new InputError(SourceLine.NONE, program + " is not LLVM's llc", INSTALL);
                }
                if (!version.group(1).equals(VERSION)) {
                    throw new InputError(
                            SourceLine.NONE, program + " is " + version.group() + ", not " + VERSION, INSTALL);
                }
                return new Llc(program);
            }
        }
        throw new InputError(
                SourceLine.NONE,
                given.isEmpty()
                        ? "neither llc-" + VERSION + " nor llc is on the PATH"
                        : "no program '" + given + "' was found",
                INSTALL);
    }

    /** Returns the program at a path, or those of a name on the PATH. */
    static List<Path> locate(String name) {
        String folders = name.contains(File.separator) ? "" : Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.of(folders.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .toList();
    }

    Path program() {
        return program;
    }

    Ending run(List<String> arguments) throws IOException {
        return run(program, arguments);
    }

    /** Runs the {@code opt} that was installed with this program. */
    Ending runOpt(List<String> arguments, String purpose, String wayRound) throws IOException {
        Path opt = program.toRealPath().resolveSibling("opt");
        if (!Files.isExecutable(opt)) {
            throw new InputError(SourceLine.NONE, "there is no " + opt + " " + purpose, wayRound);
        }
        return run(opt, arguments);
    }

    private static Ending run(Path program, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // LLVM ends on many plain errors with a stack dump, which is slow to put names to and is not shown.
        builder.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
        Process process = builder.start();
        OnTermination termination = new OnTermination(() -> end(process));
        try (InputStream messages = process.getInputStream()) {
            process.getOutputStream().close();
            String text = new String(messages.readAllBytes(), StandardCharsets.UTF_8);
            return new Ending(process.waitFor(), text);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(program + " was interrupted", e);
        } finally {
            end(process);
            termination.cancel();
        }
    }

    /** The program may be a script that has started the real one. */
    static void end(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
