package dev.gisel.semantics.internal.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The llc here changes nothing, but for what a marker in a function asks of its second pass. */
class LlcJudgeTest {
    private final List<String> files = new ArrayList<>();

    private OtherCompiler.Run run(String mir, List<String> passes) {
        files.add(mir);
        List<String> functions = new ArrayList<>(List.of(mir.strip().split("(?m)^(?=---$)", -1)));
        StringBuilder output = new StringBuilder();
        for (String function : functions) {
            String name = function.replaceFirst("(?s).*?name: (\\w+).*", "$1");
            String dump = "Executing Pass 'Localizer' on Function 'F'\nExecuting Pass 'Legalizer' on Function 'F'\n"
                    .replace("'F'", "'" + name + "'");
            boolean goesOn = passes.size() > 1;
            if (goesOn && function.contains("G_CTLZ")) {
                return new OtherCompiler.Run(OtherCompiler.End.FAILED, "", "LLVM ERROR: no 7\n" + dump);
            }
            if (goesOn && function.contains("G_CTPOP")) {
                return new OtherCompiler.Run(OtherCompiler.End.OVER_ITS_CAP, "", dump);
            }
            output.append((goesOn ? function.replace("G_BSWAP", "G_ABS") : function).strip())
                    .append('\n');
        }
        return new OtherCompiler.Run(OtherCompiler.End.DONE, output.toString(), "");
    }

    private List<String> outcomesOf(List<String> opcodes) {
        Settings settings =
                new LlcArguments(List.of("--llvm=22", "-run-pass=localizer,legalizer,regbankselect")).settings();
        return new LlcJudge(settings, this::run, 4, 1)
                        .judgeAll(opcodes.stream()
                                .map(opcode -> GiselJudgeTest.function("%r:_(s32) = " + opcode + " %x"))
                                .toList())
                        .stream()
                        .map(judgement -> judgement.outcome() instanceof Finding finding
                                ? finding.signature().toString()
                                : judgement.outcome().getClass().getSimpleName())
                        .toList();
    }

    @Test
    void rightFunctionsShareOneProcess() {
        assertThat(outcomesOf(Collections.nCopies(20, "G_CTTZ"))).hasSize(20).containsOnly("Agrees");
        assertThat(files).hasSize(1);
    }

    @Test
    void eachFaultIsLaidToItsFunctionAndItsPass() {
        assertThat(outcomesOf(List.of("G_CTTZ", "G_CTLZ", "G_BSWAP", "G_NONE", "G_CTPOP", "G_CTLZ", "G_CTTZ")))
                .containsExactly(
                        "Agrees",
                        "crash in legalizer: no #",
                        "difference in legalizer",
                        "BadInput",
                        "hang in legalizer",
                        "crash in legalizer: no #",
                        "Agrees");
    }
}
