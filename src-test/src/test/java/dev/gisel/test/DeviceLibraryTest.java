package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.service.internal.Commands;
import dev.gisel.service.internal.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles AMD's math library, as Debian's {@code rocm-device-libs} has it, beside LLVM. */
class DeviceLibraryTest {
    private static final List<String> BEYOND_LLVM = List.of("sin", "cos", "exp", "exp2", "log", "log2", "log10");
    private static final Pattern START = Pattern.compile("([\\w.$]+):\\s*; @.*");

    @TempDir
    Path folder;

    private void llvm(String tool, String... arguments) {
        Llvm.run(tool + "-22", List.of(arguments), folder, "").orThrow();
    }

    private int compile(String input, String gpu, ByteArrayOutputStream err) {
        List<String> arguments = List.of(
                "compile",
                "--fallback",
                "-mcpu=" + gpu,
                input,
                "-o",
                folder.resolve("gisel.s").toString());
        return Commands.run(arguments, new Console(InputStream.nullInputStream(), err, err, 2));
    }

    private Map<String, List<String>> instructionsByFunction(String file) throws IOException {
        Map<String, List<String>> functions = new HashMap<>();
        List<String> current = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve(file))) {
            Matcher start = START.matcher(line);
            if (start.matches()) {
                current = new ArrayList<>();
                functions.put(start.group(1), current);
            } else if (line.matches("\t[a-z].*")) {
                current.add(line.replaceAll("\\s*;.*|(?<=\\.LBB)\\d+", ""));
            }
        }
        return functions;
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx900", "gfx1030"})
    void nearlyEveryFunctionGetsLlvmsInstructions(String gpu) throws IOException {
        List<String> extract = new ArrayList<>(List.of("--delete", Llvm.mathLibrary(), "-o", "rest.bc"));
        BEYOND_LLVM.forEach(name -> extract.add("--func=__ocml_native_" + name + "_f64"));
        llvm("llvm-extract", extract.toArray(new String[0]));
        llvm("opt", "-passes=name-anon-globals", "rest.bc", "-o", "named.bc");
        llvm("llc", "-global-isel", "-mcpu=" + gpu, "named.bc", "-o", "llvm.s");
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(compile(folder.resolve("rest.bc").toString(), gpu, err))
                .as("%s", err)
                .isZero();
        assertThat(err.toString(StandardCharsets.UTF_8)).doesNotContain("LLVM takes over");
        Map<String, List<String>> expected = instructionsByFunction("llvm.s");
        Map<String, List<String>> same = instructionsByFunction("gisel.s");
        same.entrySet().retainAll(expected.entrySet());
        assertThat(same.size()).isPositive().isGreaterThanOrEqualTo(expected.size() * 95 / 100);
    }

    /** The rule takes every {@code G_CTLZ} of a dword, and the legalizer makes none of another operation here. */
    @Test
    void diffListsJustTheFunctionsThatARuleChanges() throws IOException {
        llvm(
                "llc",
                "-global-isel",
                "-global-isel-abort=0",
                "-mcpu=gfx900",
                "-stop-before=legalizer",
                Llvm.mathLibrary(),
                "-o",
                "ocml.mir");
        Path mir = folder.resolve("ocml.mir");
        List<String> counting = Stream.of(Files.readString(mir).split("\nname: +", -1))
                .filter(function -> function.contains("(s32) = G_CTLZ "))
                .map(function -> function.substring(0, function.indexOf('\n')))
                .toList();
        String rules =
                Project.root().resolve("examples/rules/ctlz-by-select.rules").toString();
        String json = Cli.output(
                "diff --json -mcpu=gfx900 -run-pass=legalizer " + ShellWords.quote(mir.toString()) + " --rules "
                        + ShellWords.quote(rules),
                "");
        JsonNode report = new ObjectMapper().readTree(json);
        assertThat(report.get("functions").asInt()).isGreaterThan(400);
        assertThat(report.get("changes").findValuesAsText("function"))
                .isNotEmpty()
                .isEqualTo(counting);
    }

    @Test
    void withLlvm23AllButTheNativeSineAndCosineOfDoublesGetThroughGiselsPasses() throws IOException {
        Llvm.locate("llc-23");
        llvm("llvm-extract", "--delete", Llvm.mathLibrary(), "--rfunc=__ocml_native_(sin|cos)_f64", "-o", "rest.bc");
        String rest = ShellWords.quote(folder.resolve("rest.bc").toString());

        assertThat(Cli.output("compile --llc llc-23 -mcpu=gfx1100 " + rest, "").lines())
                .filteredOn(line -> line.endsWith(",@function"))
                .hasSizeGreaterThanOrEqualTo(495);
    }

    @Test
    void theWholeLibraryFailsOnAFunctionThatNeitherCompiles() throws IOException {
        Llvm.llc(List.of("--version"));
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(compile(Llvm.mathLibrary(), "gfx900", err)).isEqualTo(1);
        assertThat(err.toString(StandardCharsets.UTF_8)).containsPattern("error: (?s:.*)__ocml_native_\\w+_f64");
    }
}
