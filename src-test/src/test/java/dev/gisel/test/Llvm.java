package dev.gisel.test;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** LLVM's tools, for tests; 22's unless another is named. Each is {@link Required}. */
public final class Llvm {
    private Llvm() {}

    public static Outcome llc(List<String> arguments) {
        return llc(arguments, "");
    }

    public static Outcome llc(List<String> arguments, String stdin) {
        return llc(22, arguments, stdin);
    }

    public static Outcome llc(int release, List<String> arguments, String stdin) {
        return run("llc-" + release, arguments, Project.root(), stdin);
    }

    public static Outcome fileCheck(List<String> arguments, String stdin) {
        return run("FileCheck-22", arguments, Project.root(), stdin);
    }

    /** Returns the path of AMD's ocml, from Debian's {@code rocm-device-libs}. */
    public static String mathLibrary() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
            Optional<Path> found = folders.map(each -> each.resolve("amdgcn/bitcode/ocml.bc"))
                    .filter(Files::exists)
                    .findFirst();
            Required.that(found.isPresent(), "rocm-device-libs is not installed", Required.inCi());
            return found.orElseThrow().toString();
        }
    }

    public static Outcome run(String tool, List<String> arguments, Path folder, String stdin) {
        locate(tool);
        return Outcome.of(Stream.concat(Stream.of(tool), arguments.stream()).toList(), folder, stdin);
    }

    /** Finds any program on the same terms. */
    public static Path locate(String tool) {
        return require(tool, Required.inCi());
    }

    static Path require(String tool, boolean inCi) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, tool))
                .filter(Files::isExecutable)
                .findFirst();
        Required.that(found.isPresent(), tool + " is not on the PATH", inCi);
        return found.orElseThrow();
    }
}
