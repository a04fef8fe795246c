package dev.gisel.test;

import static dev.gisel.checks.MirTests.assertRuleFires;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.test.Bodies.error;
import static dev.gisel.test.Bodies.legalizer;
import static dev.gisel.test.Bodies.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.gisel.api.Gisel;
import dev.gisel.gmir.LLT;
import dev.gisel.legalizer.Emitter;
import dev.gisel.legalizer.Instruction;
import dev.gisel.legalizer.RulePlugin;
import dev.gisel.legalizer.Rules;
import dev.gisel.legalizer.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class PluginsTest {
    private static final String DIFFERENCE = """
            %x:_(s32) = COPY $vgpr0
            %y:_(s32) = COPY $vgpr1
            %r:_(s32) = G_SUB %x, %y
            $vgpr0 = COPY %r
            """;

    /** The example of docs/rules.md. */
    public static final class NoSubtraction implements RulePlugin {
        @Override
        public void define(Rules rules) {
            rules.of("G_SUB").customIf("add-the-negation", sub -> sub.type(0) == LLT.S32, (sub, emitter) -> {
                Value minusOne = emitter.constant(LLT.S32, -1);
                Value negated = emitter.emit("G_MUL", LLT.S32, sub.sources().get(1), minusOne);
                emitter.emit("G_ADD", sub.results().get(0), sub.sources().get(0), negated);
            });
        }
    }

    private static Gisel with(RulePlugin plugin) {
        return legalizer("gfx900").withPlugin(plugin);
    }

    private static String errorOf(BiConsumer<Instruction, Emitter> rewrite) {
        return error(with(rules -> rules.of("G_SUB").customIf("mine", sub -> true, rewrite)), DIFFERENCE)
                .message();
    }

    @Test
    void aRuleGoesBySizeButTellsBfloatsFromHalves() {
        assertRuleFires(
                "add-the-negation", with(new NoSubtraction()), Bodies.function(DIFFERENCE.replace("s32", "i32")));
        Gisel gisel = with(rules -> rules.of("G_FADD")
                .customIf(
                        "halves",
                        sum -> sum.type(0) == LLT.S16,
                        (sum, emitter) -> emitter.emit(
                                "G_FNEG", sum.results().get(0), sum.sources().get(0)))
                .customIf(
                        "bfloats",
                        sum -> sum.type(0) == LLT.BF16,
                        (sum, emitter) -> emitter.emit(
                                "G_FABS", sum.results().get(0), sum.sources().get(0))));
        String body = """
                %x:_(i32) = COPY $vgpr0
                %a:_(TYPE) = G_TRUNC %x
                %sum:_(TYPE) = G_FADD %a, %a
                S_NOP 0, implicit %sum
                """;
        assertRuleFires("halves", gisel, Bodies.function(body.replace("TYPE", "f16")));
        assertRuleFires("bfloats", gisel, Bodies.function(body.replace("TYPE", "bf16")));
    }

    @Test
    void aRuleReplacesAnInstruction() {
        assertThat(assertRuleFires("add-the-negation", with(new NoSubtraction()), Bodies.function(DIFFERENCE)))
                .contains("G_MUL %y", "%r:_(s32) = G_ADD %x")
                .doesNotContain("G_SUB");
    }

    @Test
    void aRuleReachesDefinitionsFlagsAndFactsAndEmitsIntrinsics() {
        Gisel gisel = with(rules -> rules.of("G_MUL")
                .customIf(
                        "small",
                        product -> product.hasFlag("nuw")
                                && product.sources()
                                        .allSatisfy(source -> source.fact("leading_zeros") >= 8
                                                && source.definition()
                                                        .orElseThrow()
                                                        .opcode()
                                                        .equals("G_LSHR")),
                        (product, emitter) -> emitter.instruction(
                                "llvm.amdgcn.mul.u24",
                                product.results().castToList(),
                                product.sources().castToList())));
        String body = """
%x:_(s32) = COPY $vgpr0
%n:_(s32) = G_CONSTANT i32 16
%y:_(s32) = G_LSHR %x, %n
%r:_(s32) = nuw G_MUL %y, %y
$vgpr0 = COPY %r
""";
        assertThat(output(gisel, body)).contains("@llvm.amdgcn.mul.u24), %y(s32), %y(s32)");
        assertThat(output(gisel, body.replace("16", "4"))).contains("G_MUL");
        assertThat(output(gisel, body.replace("nuw ", ""))).contains("G_MUL");
    }

    @Test
    void aRuleSplitsALoad() {
        Gisel gisel =
                with(rules -> rules.of("G_LOAD").customIf("halves", load -> load.type(0) == S64, (load, emitter) -> {
                    Value address = load.sources().get(0);
                    Value next = emitter.emit("G_PTR_ADD", address.type(), address, emitter.constant(S64, 4));
                    emitter.merge(
                            load.results().get(0),
                            List.of(emitter.loadPart(LLT.S32, address, 0), emitter.loadPart(LLT.S32, next, 4)));
                }));
        assertThat(output(gisel, """
%p:_(p1) = COPY $vgpr0_vgpr1
%r:_(s64) = G_LOAD %p :: (load (s64), addrspace 1)
$vgpr0_vgpr1 = COPY %r
"""))
                .contains("(load (s32), align 8, addrspace 1)", "(load (s32) from unknown-address + 4, addrspace 1)");
    }

    @Test
    void aPluginBringsRulesForOtherStagesAsText() {
        RulePlugin plugin = new RulePlugin() {
            @Override
            public void define(Rules rules) {}

            @Override
            public Optional<String> ruleText() {
                return Optional.of("rule swap in gisel-combine match %r = G_SUB %x, %y\n into %r = G_XOR %x, %y");
            }
        };
        assertThat(output(with(plugin).withPasses("gisel-combine"), DIFFERENCE)).contains("G_XOR");
    }

    @Test
    void theDocsShowThatRule() throws IOException {
        String example = Files.readString(Project.root().resolve("docs/rules.md"))
                .split("```java\n", -1)[1]
                .split("```", -1)[0];
        assertThat(Files.readString(Project.root().resolve("src-test/src/test/java/dev/gisel/test/PluginsTest.java"))
                        .replace("static ", ""))
                .containsIgnoringWhitespaces(example);
    }

    @Test
    void theKitFailsWhenTheRuleNeverFired() {
        assertThatThrownBy(() -> assertRuleFires(
                        "add-the-negation",
                        with(new NoSubtraction()),
                        Bodies.function(DIFFERENCE.replace("G_SUB", "G_ADD"))))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("never fired");
    }

    @Test
    void aPluginDeclaresOnceForEachGpu() {
        RulePlugin plugin = mock(RulePlugin.class);
        String twice = Bodies.function(DIFFERENCE) + Bodies.function(DIFFERENCE).replace("name: f", "name: g");
        assertThat(with(plugin).run(twice).isRight()).isTrue();
        verify(plugin).define(any());
    }

    @Test
    void aRuleCanCallTheGenericActions() {
        assertThat(output(
                        with(rules -> rules.of("G_SUB")
                                .clampScalar("pairs", 0, S64, S64)
                                .legalFor("pairs-are-native", S64)),
                        DIFFERENCE))
                .contains(":_(s64) = G_SUB");
    }

    @Test
    void whatGoesWrongInARuleNamesIt() {
        assertThat(errorOf((sub, emitter) -> sub.sources().get(7))).contains("'mine'", "threw");
        assertThat(errorOf((sub, emitter) -> emitter.constant(S32, 1)))
                .contains("'mine'", "leaves the result %r undefined");
        assertThat(errorOf((sub, emitter) -> emitter.emit(
                        "G_ZEXT", sub.results().get(0), sub.sources().get(0))))
                .contains("'mine'", "invalid MIR");
        assertThat(errorOf((sub, emitter) -> emitter.emit(
                        "G_FREEZE", sub.sources().get(0), sub.sources().get(1))))
                .contains("'mine'", "defined more than once");
        assertThat(errorOf((sub, emitter) -> emitter.buildBufferLoad("G_AMDGPU_BUFFER_LOAD", S32)))
                .contains("'mine'", "no buffer load");
        assertThat(error(
                                with(rules -> rules.of("G_SUB")
                                        .legalIf("mine", sub -> sub.results().get(7) != null)),
                                DIFFERENCE)
                        .message())
                .contains("'mine' (PluginsTest.java:", "threw");
        assertThat(error(with(rules -> rules.of("G_SUBB")), DIFFERENCE).hint()).contains("G_SUB");
    }
}
