package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** LLVM's {@code llc}, of a release whose MIR gisel speaks. No shell ever reads its arguments. */
public final class Llc {
    private static final Pattern VERSION_LINE = Pattern.compile("LLVM version (\\d+)\\S*");

    /** How a run ended, and what it wrote to its two streams. */
    record Ending(int status, String messages) {}

    private final Path program;
    private final Release release;

    private Llc(Path program, Release release) {
        this.program = program;
        this.release = release;
    }

    /** Finds the program for these flags and this input, and has the settings speak its release. */
    public static Llc agreedWith(Settings settings, String given, byte[] input) throws IOException {
        Llc llc = find(given, Need.of(settings, input));
        settings.release = llc.release;
        return llc;
    }

    /**
     * Finds the program of this name or path; for an empty one, under its usual names.
     *
     * @throws InputError if it is missing or of another release
     */
    public static Llc find(String given, Need need) throws IOException {
        List<String> names = given.isEmpty() ? usualNames(need) : List.of(given);
        String complaint = given.isEmpty()
                ? "no " + String.join(" or ", names) + " is on the PATH"
                : "no program '" + given + "' was found";
        for (String name : names) {
            for (Path program : locate(name)) {
                String answer = run(program, List.of("--version")).messages;
                // The launcher may stand in for llc, earlier on the PATH.
                if (answer.lines().anyMatch(line -> line.startsWith("gisel "))) {
                    continue;
                }
                Matcher version = VERSION_LINE.matcher(answer);
                boolean isLlc = version.find();
                Release release = isLlc ? Release.numbered(version.group(1)) : null;
                if (release != null && need.isMetBy(release)) {
                    return new Llc(program, release);
                }
                complaint = program + " is "
                        + (isLlc ? version.group() + mismatch(release != null, need) : "not LLVM's llc");
                break;
            }
        }
        int number = need.release().number();
        throw new InputError(
                SourceLine.NONE,
                complaint,
                "install LLVM " + number + " (on Debian, the package llvm-" + number + "), or name its llc with --llc");
    }

    private static String mismatch(boolean isSpoken, Need need) {
        return isSpoken ? ", but " + need : numbers(need).collect(Collectors.joining(" or ", ", not ", ""));
    }

    private static Stream<String> numbers(Need need) {
        return Release.ALL.stream().filter(need::isMetBy).map(release -> Integer.toString(release.number()));
    }

    /** A plain {@code llc} is the system's choice, so it comes before a later release that nothing asks for. */
    private static List<String> usualNames(Need need) {
        List<String> names = new ArrayList<>(numbers(need).map("llc-"::concat).toList());
        names.add(1, "llc");
        return names;
    }

    /** Returns the program at a path, or those of a name on the PATH. */
    static List<Path> locate(String name) {
        String folders = name.contains(File.separator) ? "" : Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.of(folders.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .toList();
    }

    public Release release() {
        return release;
    }

    /** Whether a flag of this name, without a dash, is meant for it: not gisel's own, nor one that its release dropped. */
    boolean takes(String flag) {
        return !flag.matches("as-llvm|rules|plugin|threads|llvm|pipeline")
                && !(flag.equals(Passes.UNIFORM_BANKS_FLAG) && release.has(Release.Trait.BANKS_BY_UNIFORMITY));
    }

    Path program() {
        return program;
    }

    Ending run(List<String> arguments) throws IOException {
        return run(program, arguments);
    }

    /** Only a shell can set limits. The arguments reach it as parameters, never as its text. */
    Ending runCapped(List<String> arguments, int processorSeconds, int kilobytes) throws IOException {
        String script =
                "ulimit -c 0; ulimit -S -t " + processorSeconds + "; ulimit -d " + kilobytes + "; exec \"$0\" \"$@\"";
        List<String> words = new ArrayList<>(List.of("-c", script, program.toString()));
        words.addAll(arguments);
        return run(Path.of("/bin/sh"), words);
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
