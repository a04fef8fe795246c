package dev.gisel.test.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Output;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.test.Llvm;
import dev.gisel.test.Outcome;
import dev.gisel.test.Project;
import io.vavr.control.Either;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;

/** What must hold of the legalizer for any opcode, GPU and types. */
class LegalizerPropertyTest {
    private static final int CASES = 1500;
    private static final String REFUSAL = "unable to legalize instruction";

    private static Either<ImmutableList<Diagnostic>, Output> legalize(RandomCase drawn, String mir) {
        return drawn.run("legalizer", mir);
    }

    @Test
    void givesLegalMirThatStaysAsItIsOrSaysWhyNot() {
        List<RandomCase> cases = RandomCase.sample(CASES);
        int refused = 0;
        for (RandomCase drawn : cases) {
            Either<ImmutableList<Diagnostic>, Output> result = legalize(drawn, drawn.mir());
            if (result.isLeft()) {
                refused++;
                Diagnostic refusal = result.getLeft().getFirst();
                assertThat(refusal.message())
                        .as("%s", drawn)
                        .startsWith(REFUSAL)
                        .contains("rule");
                assertThat(refusal.sourceLine()).as("%s", drawn).contains("G_");
                continue;
            }
            String legal = result.get().mir();
            assertThat(legal).as("%s", drawn).containsPattern("legalized: +true");
            assertThat(legalize(drawn, legal).map(again -> bodyOf(again.mir())).getOrElse("refused"))
                    .as("%s", drawn)
                    .isEqualTo(bodyOf(legal));
        }
        assertThat(refused).isLessThan(cases.size() / 5);
    }

    @Test
    void refusesNothingThatLlvmLegalizes() {
        Llvm.llc(List.of("--version")).orThrow();
        assertThat(llvmLegalizes(RandomCase.of(0)))
                .as("LLVM's answer is understood")
                .isTrue();
        for (RandomCase drawn : RandomCase.sample(CASES)) {
            if (legalize(drawn, drawn.mir()).isLeft()) {
                assertThat(llvmLegalizes(drawn))
                        .as("llc-22 legalizes %s", drawn)
                        .isFalse();
            }
        }
    }

    /** On some odd types LLVM never ends. */
    private static boolean llvmLegalizes(RandomCase drawn) {
        List<String> command = List.of(
                "2",
                "llc-22",
                "-mtriple=" + RandomCase.TRIPLE,
                "-mcpu=" + drawn.gpu(),
                "-run-pass=legalizer",
                "-global-isel-abort=0",
                "-verify-machineinstrs",
                "-disable-symbolication",
                "-x=mir");
        Outcome outcome = Llvm.run("timeout", command, Project.root(), drawn.mir());
        return outcome.status() == 0 && !outcome.stdout().matches("(?s).*failedISel: +true.*");
    }

    /** Reading renumbers the registers, so they are numbered here in the order in which they appear. */
    private static String bodyOf(String mir) {
        Map<String, Integer> numbers = new HashMap<>();
        return Pattern.compile("%\\d+")
                .matcher(mir.substring(mir.indexOf("body:")))
                .replaceAll(name -> "%" + numbers.computeIfAbsent(name.group(), unused -> numbers.size()));
    }
}
