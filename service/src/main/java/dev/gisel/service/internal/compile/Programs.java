package dev.gisel.service.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.checks.internal.run.Unsupported;
import dev.gisel.checks.internal.run.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The other programs that a RUN line may call. None runs a command or code of the test's, and no shell starts them. */
public final class Programs {
    private static final List<String> BESIDE_LLC = List.of(
            "opt",
            "llvm-as",
            "llvm-dis",
            "llvm-mc",
            "llvm-mca",
            "llvm-link",
            "llvm-extract",
            "llvm-objdump",
            "llvm-readobj",
            "llvm-readelf",
            "llvm-nm",
            "llvm-size",
            "llvm-dwarfdump",
            "llvm-bcanalyzer",
            "obj2yaml",
            "yaml2obj",
            "split-file",
            "count");

    /** The system's programs, each with the flags that it may have. */
    private static final Map<String, String> ON_THE_PATH = Map.ofEntries(
            Map.entry("grep", ".*"),
            Map.entry("sed", "-[nrE]*e?"),
            Map.entry("sort", "-[bdfghnruV]+"),
            Map.entry("cat", ".*"),
            Map.entry("cut", ".*"),
            Map.entry("tr", ".*"),
            Map.entry("wc", ".*"),
            Map.entry("head", ".*"),
            Map.entry("tail", "-[cn]?\\+?[0-9]*"),
            Map.entry("diff", "-[bBiquw]+|--strip-trailing-cr"),
            Map.entry("cmp", ".*"),
            Map.entry("echo", ".*"),
            Map.entry("true", ".*"),
            Map.entry("mkdir", "-p"),
            Map.entry("rm", "-[rf]+"));

    private static final Pattern LOADS_CODE = Pattern.compile("--?load(-pass-plugin)?(=.*)?|@.*");
    private static final Pattern OUTPUT = Pattern.compile("--?(o|[a-z-]*output(-file)?)");
    private static final int COMPLAINT_LINES = 10;

    private Programs() {}

    /** Returns a runner that also has those of the programs that are installed. */
    public static TestRunner addedTo(TestRunner runner, Llc llc) throws IOException {
        TestRunner more = runner;
        for (String name : BESIDE_LLC) {
            Path program = llc.program().toRealPath().resolveSibling(name);
            if (Files.isExecutable(program)) {
                more = more.with(name, (words, test) -> call -> runLlvms(name, program, words, call));
            }
        }
        for (String name : ON_THE_PATH.keySet()) {
            more = more.with(name, (words, test) -> call -> runSystems(name, words, call));
        }
        return more;
    }

    /** Throws {@link Unsupported} for words by which one of LLVM's programs would run code that a test file names. */
    static void refuseCode(String name, List<String> words, Workspace workspace) {
        for (String word : words) {
            if (workspace.isConfined() && LOADS_CODE.matcher(word).matches()) {
                throw new Unsupported(name + ": a test file may not load code or flags, as '" + word + "' would");
            }
        }
    }

    static int runLlvms(String name, Path program, List<String> words, Call call) throws IOException {
        Workspace workspace = call.workspace();
        refuseCode(name, words, workspace);
        List<String> arguments = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            String[] flag = word.split("=", 2);
            if ((index > 0 && OUTPUT.matcher(words.get(index - 1)).matches())
                    || (name.equals("split-file") && index == words.size() - 1)) {
                arguments.add(workspace.asOutputOfProgram(word));
            } else if (flag.length == 2 && OUTPUT.matcher(flag[0]).matches()) {
                arguments.add(flag[0] + "=" + workspace.asOutputOfProgram(flag[1]));
            } else {
                arguments.add(workspace.asInputOfProgram(word));
            }
        }
        call.handOn();
        return run(name, program, arguments, call);
    }

    private static int runSystems(String name, List<String> words, Call call) throws IOException {
        Path program = Llc.locate(name).stream()
                .findFirst()
                .orElseThrow(() -> new Unsupported("needs the tool '" + name + "'"));
        // Without this, a script of sed's may run commands and write files.
        List<String> arguments = new ArrayList<>(name.equals("sed") ? List.of("--sandbox") : List.of());
        for (String word : words) {
            if (word.startsWith("-") && word.length() > 1) {
                if (!word.matches(ON_THE_PATH.getOrDefault(name, ""))) {
                    throw new Unsupported(name + ": the flag '" + word + "' is not passed on");
                }
                arguments.add(word);
            } else if (name.equals("rm") || name.equals("mkdir")) {
                arguments.add(call.workspace().asOutputOfProgram(word));
            } else {
                arguments.add(name.equals("echo") ? word : call.workspace().asInputOfProgram(word));
            }
        }
        return run(name, program, arguments, call);
    }

    private static int run(String name, Path program, List<String> arguments, Call call) throws IOException {
        try (StageFolder streams = StageFolder.temporary()) {
            Path out = streams.next("out");
            Path err = Files.createFile(streams.next("err"));
            ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), arguments.stream())
                            .toList())
                    .directory(call.workspace().scratch().toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .redirectErrorStream(call.joinsStreams())
                    .redirectInput(
                            Files.write(streams.next("in"), call.inputSoFar()).toFile());
            builder.environment().putAll(Map.of("LLVM_DISABLE_SYMBOLIZATION", "1", "LC_ALL", "C"));
            int status = await(builder.start());
            String complaint = new String(Files.readAllBytes(err), UTF_8);
            call.write("-", Files.readAllBytes(out));
            call.printError(complaint);
            if (status != 0) {
                List<String> shown = complaint.lines().limit(COMPLAINT_LINES).toList();
                call.report(
                        name + " ended with status " + status + (shown.isEmpty() ? "" : ":\n  ")
                                + String.join("\n  ", shown),
                        "");
            }
            return status;
        }
    }

    private static int await(Process process) throws IOException {
        OnTermination termination = new OnTermination(() -> Llc.end(process));
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            Llc.end(process);
            termination.cancel();
        }
    }
}
