package dev.gisel.selector.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.text.RuleFileParser;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.selector.internal.amdgpu.alu.AluFamilies;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RuleResourceTest {
    private static final Target TARGET = Target.all().iterator().next();
    private static final Host HOST = new AmdgpuSelectorHost();
    private static final List<RuleTree> RULES = HOST.builtInRules(Stage.SELECTOR, TARGET);

    static Stream<String> files() {
        return RULES.stream().map(rule -> rule.place().file()).distinct();
    }

    @ParameterizedTest
    @MethodSource("files")
    void aUserCanCopyTheFile(String file) {
        String errors = RuleFileParser.parse(file, BuiltInRules.read(AluFamilies.class, file), TARGET, List.of())
                .fold(
                        all -> all.map(error -> error.toDiagnostic(Diagnostic.Severity.ERROR, file)
                                        .render())
                                .mkString(),
                        rules -> "");
        assertThat(errors).isEmpty();
    }

    @Test
    void everyRuleIsTriedForItsOpcode() {
        Subtarget gpu = TARGET.subtarget("amdgcn", "gfx900", "");
        for (RuleTree rule : RULES) {
            assertThat(HOST.builtInOrder(Stage.SELECTOR, gpu, rule.opcodes().get(0), null))
                    .extracting(NamedRule::declaredAt)
                    .as(rule.label())
                    .contains(rule.declaredAt());
        }
    }

    @Test
    void noTwoRulesShareAName() {
        assertThat(RULES.stream().map(RuleTree::label).distinct().map(label -> label.split(" ", -1)[0]))
                .doesNotHaveDuplicates();
    }
}
