package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Intrinsic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Memory, cross-lane and packed instructions give the manuals' values, and every operand of an opaque one counts. */
class InstructionsTest {
    private static final String FOLDER = "src-test/src/test/resources/instructions/";
    private static final String PASSES = " -run-pass=legalizer,regbankselect,instruction-select";
    private static final Pattern CALL = Pattern.compile("call (\\S+)");
    private static final Pattern OPAQUE =
            Pattern.compile("(?m)(?:IMAGE_|EXP|V_CVT_|V_MFMA|DS_READ|V_INTERP)\\w* (.*?), implicit.*$");
    private static final String ARGUMENTS = """
            %a:_(s32) = COPY $vgpr0
            %b:_(s32) = COPY $vgpr1
            %c:_(s32) = COPY $vgpr2
            %p:_(p1) = COPY $vgpr4_vgpr5
            %d:_(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
            %i:_(<8 x s32>) = COPY $sgpr8_sgpr9_sgpr10_sgpr11_sgpr12_sgpr13_sgpr14_sgpr15
            """;

    @TempDir
    Path folder;

    private record Case(String title, String gpu, List<String> lines) {
        String after(String mark) {
            return lines.stream()
                    .filter(line -> line.startsWith(mark))
                    .findFirst()
                    .orElseThrow()
                    .substring(mark.length());
        }

        boolean isGeneric() {
            return lines.stream().anyMatch(line -> line.contains("%"));
        }

        String mir() {
            String body =
                    lines.stream().filter(line -> !line.matches("[<>].*")).collect(Collectors.joining("\n", "", "\n"));
            String spelled = CALL.matcher(body).replaceAll(call -> {
                Intrinsic intrinsic = Intrinsics.amdgcn(call.group(1));
                return intrinsic.opcode().name() + " intrinsic(@" + intrinsic.name() + "),";
            });
            return Bodies.function(
                    (isGeneric() ? ARGUMENTS : "") + spelled + (body.contains("%r:") ? "$vgpr0 = COPY %r" : ""));
        }

        String selected() {
            return Cli.output("llc -mcpu=" + gpu + PASSES, mir());
        }

        @Override
        public String toString() {
            return title;
        }
    }

    private static Stream<Case> cases(String file) {
        return Stream.of(Cli.text(FOLDER + file).split("\n== ", -1)).skip(1).map(text -> {
            List<String> lines = text.strip().lines().toList();
            return new Case(lines.get(0), lines.get(0).split(":", -1)[0], lines.subList(1, lines.size()));
        });
    }

    static Stream<Case> values() {
        return cases("values.txt");
    }

    static Stream<Case> opaque() {
        return cases("opaque.txt");
    }

    private static String printed(Case each, String mir) {
        Outcome run = Cli.run("run -mcpu=" + each.gpu + " " + each.after("> "), mir);
        assertThat(run.status()).as(run.stderr()).isZero();
        return run.stdout()
                .replaceAll("(?m)^\\S+ = | -|(?<= defined)( defined)+", "")
                .replace("- ", "")
                .replace('\n', ' ')
                .strip();
    }

    @ParameterizedTest
    @MethodSource("values")
    void anInstructionGivesItsValues(Case each) {
        assertThat(printed(each, each.mir())).as(each.title).isEqualTo(each.after("< "));
        if (each.isGeneric() && !each.after("< ").contains("undefined")) {
            assertThat(printed(each, each.selected()))
                    .as(each.title + ", selected")
                    .isEqualTo(each.after("< "));
        }
    }

    private String verdict(Case each, String other) throws IOException {
        Path file = Files.writeString(folder.resolve("other.mir"), other);
        return Cli.run(
                        "validate --inputs 3 -mcpu=" + each.gpu + " --against " + ShellWords.quote(file.toString()),
                        each.mir())
                .stdout();
    }

    @ParameterizedTest
    @MethodSource("opaque")
    void anOpaqueInstructionAgreesOnlyWithAllItsOperandsInPlace(Case each) throws IOException {
        String selected = each.selected();
        assertThat(verdict(each, selected)).as(selected).startsWith("f: agrees");
        Matcher instruction = OPAQUE.matcher(selected);
        assertThat(instruction.find()).as(selected).isTrue();
        List<String> operands = List.of(instruction.group(1).split(", ", -1));
        for (int index = 0; index < operands.size(); index++) {
            String operand = operands.get(index);
            List<String> changed = new ArrayList<>(operands);
            if (operand.matches("-?\\d+")) {
                changed.set(
                        index,
                        Long.toString(
                                Long.parseLong(operand) ^ (instruction.group().startsWith("V_CVT") ? 4 : 1)));
            } else if (index == 0
                    || (index < 3
                            && operand.matches("%[abc]")
                            && operands.get(index - 1).matches("%[abc]"))) {
                changed.set(index, operand.equals("%a") ? "%b" : "%a");
            } else {
                continue;
            }
            String wrong = selected.replace(instruction.group(1), String.join(", ", changed));
            assertThat(verdict(each, wrong)).as(each.title + ": " + changed).doesNotContain("agrees");
        }
    }

    @ParameterizedTest
    @MethodSource("opaque")
    void aRunPrintsNoOpaqueValueUnlessAsked(Case each) {
        Outcome run = Cli.run("run -mcpu=" + each.gpu + " --print vgpr0", each.mir());
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.stderr()).contains("is not modelled");
    }
}
