package dev.gisel.benchmark;

import dev.gisel.test.Outcome;
import dev.gisel.test.Project;
import dev.gisel.test.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The table of what the benchmark times. */
final class Workloads {
    interface Measure {
        Pairs take() throws IOException;
    }

    /** The other side is LLVM, unless the name ends in {@code -v1}. */
    record Workload(String name, Measure measure) {}

    private static final String OCML = "ocml@gfx900";

    static final List<Workload> ALL = List.of(
            new Workload("text", () -> Runs.cold(readAndPrint("libraries", OCML), 7)),
            new Workload("four-passes", () -> Runs.cold(oneCase("libraries", OCML), 7)),
            new Workload("four-passes-v1", () -> Runs.coldAgainstVersion1(oneCase("libraries", OCML), 11)),
            new Workload("daemon-four-passes", () -> Runs.throughDaemon(oneCase("libraries", OCML), 20, 11)),
            new Workload("warm-text", () -> new WarmPasses("libraries", OCML).textToText()),
            new Workload("warm-passes", () -> new WarmPasses("libraries", OCML).passesAlone()),
            new Workload("warm-pipeline", () -> new WarmPasses("pipeline", OCML).passesAlone()),
            new Workload("batch-core", () -> Runs.cold(batch("core"), 7)),
            new Workload("batch-legalize", () -> Runs.cold(batch("legalize"), 3)),
            new Workload("batch-select", () -> Runs.cold(batch("select"), 3)),
            new Workload("check-legalize", () -> Runs.cold(check("(legalize|artifact)-.*"), 3)),
            new Workload("validate-kernel", () -> Runs.cold(validate("reduce.ll"), 5)),
            new Workload("mc", () -> Runs.cold(assemble(), 7)),
            new Workload("small-file", () -> Runs.cold(smallFile(), 21)),
            new Workload("small-file-v1", () -> Runs.coldAgainstVersion1(smallFile(), 21)),
            new Workload("daemon-small-file", () -> Runs.throughDaemon(smallFile(), 1, 41)),
            new Workload("warm-request", WarmRequest::measure));

    private static final String LLC = "llc-22";
    private static final String LLVM_PROCESSES = "2";

    /** RUN lines name the tools without a version, as they are named in the folder of the real llc-22. */
    private static final String LIT_CONFIG = """
            import os, shutil, lit.formats
            config.name = "benchmark"
            config.test_format = lit.formats.ShTest()
            config.suffixes = [".mir", ".ll"]
            config.test_source_root = os.path.dirname(__file__)
            config.test_exec_root = os.path.join(config.test_source_root, "out")
            tools = os.path.dirname(os.path.realpath(shutil.which("llc-22")))
            config.environment["PATH"] = tools + os.pathsep + os.environ["PATH"]
            """;

    private Workloads() {}

    private static Contest readAndPrint(String suiteName, String id) {
        Suite suite = Suite.unpack(suiteName);
        return llc(
                suite.folder(),
                unverified(suite.named(id)).stream()
                        .map(argument -> argument.startsWith("-run-pass=") ? "-run-pass=none" : argument)
                        .toList());
    }

    private static Contest oneCase(String suiteName, String id) {
        Suite suite = Suite.unpack(suiteName);
        return llc(suite.folder(), unverified(suite.named(id)));
    }

    /** LLVM's verifier is slow, and would flatter gisel. */
    static List<String> unverified(Suite.Case each) {
        return each.arguments().stream()
                .filter(argument -> !argument.equals("-verify-machineinstrs"))
                .toList();
    }

    private static Contest assemble() throws IOException {
        Path folder = Files.createDirectories(Project.scratch("benchmark"));
        Files.writeString(folder.resolve("alu.s"), """
                v_add_u32_e64 v0, v1, v2 clamp
                v_mul_f32 v3, 0x3fc00000, v4
                v_fma_f64 v[0:1], -s[2:3], |v[4:5]|, 0.5 mul:2
                v_pk_add_f16 v5, v6, v7 op_sel:[1,0] neg_hi:[0,1]
                v_cmp_lt_i32 vcc, s0, v8
                """.repeat(20_000));
        List<String> flags = List.of("-triple=amdgcn", "-mcpu=gfx900", "-show-encoding", "alu.s", "-o", "out.s");
        return new Contest(folder, command(flags, "mc"), command(flags, "llvm-mc-22"));
    }

    private static Contest smallFile() throws IOException {
        return threePasses(Project.shared("rules/sample.mir"));
    }

    static Contest threePasses(Path file) throws IOException {
        return llc(
                Files.createDirectories(Project.scratch("benchmark")),
                List.of(
                        "-mtriple=amdgcn",
                        "-mcpu=gfx900",
                        "-run-pass=legalizer,regbankselect,instruction-select",
                        file.toString(),
                        "-o",
                        "out.mir"));
    }

    /** LLVM has nothing that validates, so its side only compiles the kernel. */
    private static Contest validate(String kernel) throws IOException {
        String file = Project.root().resolve("examples/kernels").resolve(kernel).toString();
        return new Contest(
                Files.createDirectories(Project.scratch("benchmark")),
                List.of("validate", "-mcpu=gfx1100", file),
                List.of(LLC, "-global-isel", "-mcpu=gfx1100", file, "-o", "out.s"));
    }

    /** One gisel process against an llc process for each case. */
    private static Contest batch(String suiteName) throws IOException {
        Suite suite = Suite.unpack(suiteName);
        Files.write(
                suite.folder().resolve("gisel.jobs"),
                suite.cases().stream().map(Suite.Case::command).toList());
        Files.write(
                suite.folder().resolve("llc.jobs"),
                suite.cases().stream()
                        .map(each -> String.join(" ", each.arguments()))
                        .toList());
        return new Contest(
                suite.folder(),
                List.of("batch", "gisel.jobs"),
                List.of("xargs", "-a", "llc.jobs", "-L", "1", "-P", LLVM_PROCESSES, LLC));
    }

    /** {@code gisel check} against lit, on the test files whose names match and that both pass. */
    private static Contest check(String idPattern) throws IOException {
        Suite suite = Suite.unpack("check");
        List<String> llvmPasses = suite.cases().stream()
                .filter(each -> each.id().matches(idPattern) && each.expected().equals("0"))
                .flatMap(each -> each.arguments().stream())
                .toList();
        // A few files pin results from which gisel differs on purpose.
        String report = Outcome.of(command(llvmPasses, Project.launcher().toString(), "check"), suite.folder(), "")
                .stdout();
        List<String> files = llvmPasses.stream()
                .filter(file -> report.contains("PASS " + file + "\n"))
                .toList();
        if (files.size() < 0.9 * llvmPasses.size()) {
            throw new IllegalStateException(
                    "gisel passes only " + files.size() + " of " + llvmPasses.size() + " files");
        }
        Files.writeString(suite.folder().resolve("lit.cfg.py"), LIT_CONFIG);
        return new Contest(suite.folder(), command(files, "check"), command(files, "lit-22", "-j", LLVM_PROCESSES));
    }

    private static Contest llc(Path folder, List<String> arguments) {
        return new Contest(folder, command(arguments, "llc"), command(arguments, LLC));
    }

    static List<String> command(List<String> arguments, String... start) {
        return Stream.concat(Stream.of(start), arguments.stream()).toList();
    }
}
