package dev.gisel.test.version1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.api.Output;
import dev.gisel.checks.MirTests;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.LLT;
import dev.gisel.legalizer.Emitter;
import dev.gisel.legalizer.Instruction;
import dev.gisel.legalizer.RulePlugin;
import dev.gisel.legalizer.Rules;
import dev.gisel.legalizer.Value;
import io.vavr.control.Either;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A user's program, which compiled and passed against version 1's public API. It must do so unchanged. */
class Version1ProgramTest {
    private static final String MIR = """
            name: f
            body: |
              bb.0:
                %x:_(s64) = COPY $vgpr0_vgpr1
                %address:_(p1) = COPY $vgpr2_vgpr3
                %y:_(s64) = G_LOAD %address :: (load (s64), align 4, addrspace 1)
                %most:_(s64) = G_UMAX %x, %y
                %sum:_(s64) = G_SUB %most, %y
                $vgpr0_vgpr1 = COPY %sum
            """;

    private static final class Plugin implements RulePlugin {
        @Override
        public void define(Rules rules) {
            rules.disable("in-smaller-accesses");
            rules.of("G_UMAX").customIf("by-halves", max -> rules.hasFeature("vop3p"), Plugin::byHalves);
            rules.of("G_LOAD")
                    .legalIf(
                            "aligned",
                            load -> load.alignment() == 4 && load.memoryType().bytes() == 8);
            rules.of("G_AND", "G_OR")
                    .legalFor("dwords", LLT.S32, LLT.vector(2, LLT.scalar(16)), LLT.pointer(3, 32))
                    .clampScalar("clamped", 0, LLT.S32, LLT.S64)
                    .scalarize("each", 0);
            rules.of("G_ABS").lowerIf("lowered", abs -> abs.type(0).isScalar());
            rules.of("G_FSIN").unsupportedIf("no-sine", sine -> sine.intrinsic().isEmpty(), "there is none");
        }

        private static void byHalves(Instruction max, Emitter emitter) {
            Value x = max.sources().get(0);
            Value y = max.sources().get(1);
            ImmutableList<Value> halves = emitter.unmerge(List.of(LLT.S32, LLT.S32), x);
            Value again = emitter.merge(x.type(), halves.castToList());
            emitter.emit("G_SELECT", max.results().get(0), emitter.compare("ugt", LLT.S1, x, y), again, y);
        }
    }

    private final Gisel gisel = Gisel.forGpu("gfx900")
            .withTriple("amdgcn-amd-amdhsa")
            .withFeatures("-xnack")
            .withPasses("legalizer")
            .withOptLevel(2)
            .withThreads(1)
            .cancelledWhen(() -> false)
            .verifying();

    @Test
    void runsWithAPluginAndARuleFile() {
        Gisel ruled = gisel.withPlugin(new Plugin()).withRules("my.rules", "rule wide for G_SUB do legal");
        Either<ImmutableList<Diagnostic>, Output> result = ruled.run("f.mir", MIR);

        assertThat(result.get().firedRules().castToList()).containsExactly("aligned", "by-halves", "wide");
        MirTests.assertChecks(MirTests.assertRuleFires("by-halves", ruled, MIR), """
                MINE: G_ICMP intpred(ugt), %x(s64), %y
                MINE: %sum:_(s64) = G_SUB
                """, "--check-prefix=MINE");
    }

    @Test
    void getsErrorsAndWarningsAsValues() {
        Diagnostic error =
                gisel.run("f.mir", MIR.replace("G_UMAX", "G_UMAXX")).getLeft().get(0);
        assertThat(List.of(error.severity(), error.file(), error.line(), error.column()))
                .containsExactly(Diagnostic.Severity.ERROR, "f.mir", 7, 20);
        assertThat(error.render()).contains(error.message(), error.sourceLine(), error.hint());

        Output marked = gisel.withRules("no.rules", "rule no for G_SUB do unsupported")
                .keepingGoing()
                .run(MIR)
                .get();
        assertThat(marked.warnings().size()).isEqualTo(1);
        assertThat(marked.mir()).contains("failedISel");
    }

    @TestFactory
    Stream<DynamicTest> runsItsStoredTests() {
        return MirTests.in(Path.of("src/test/resources/version-1/generated-checks.mir"), "-verify-machineinstrs");
    }
}
