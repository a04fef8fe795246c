package dev.gisel.semantics.internal.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.Passes;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.survey.Specimens;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShapesTest {
    private static final Target TARGET = Passes.target("");
    private static final Subtarget GPU = TARGET.subtarget(TARGET.architecture(), "gfx900", "");

    private static Shapes shapes(Generic opcode, String condition) {
        RuleTree rule = new UserRules()
                .withFile("", "rule r for " + opcode + " when " + condition + " do legal", TARGET)
                .trees()
                .get(0);
        return Shapes.of(
                Domain.of(opcode, rule.condition(), TARGET),
                GPU,
                new SampleTypes(TARGET, List.of(32)),
                shape -> true,
                60_000);
    }

    @Test
    void aSizeAdmitsVectorsAndPointersToo() {
        Shapes shapes = shapes(Generic.G_AND, "size(type0) = 32");
        assertThat(shapes.areAll()).isTrue();
        assertThat(shapes.list())
                .map(shape -> String.valueOf(shape.get("type0")))
                .containsExactly(
                        "s32", "p2", "p3", "p5", "p6", "<2 x s16>", "<4 x s8>", "<8 x s4>", "<16 x s2>", "<32 x s1>");
    }

    @Test
    void theVerifierBoundsATypeThatTheConditionDoesNot() {
        Shapes shapes = shapes(Generic.G_ZEXT, "type0 = s16");
        assertThat(shapes.areAll()).isTrue();
        assertThat(shapes.list()).hasSize(15);
        assertThat(shapes(Generic.G_TRUNC, "type0 = s16").areAll()).isFalse();
    }

    @Test
    void noWellFormedInstructionIsRuledOut() {
        List<LLT> types = List.of(
                LLT.S1,
                LLT.S16,
                LLT.S32,
                LLT.S64,
                LLT.V2S16,
                LLT.V4S16,
                LLT.V2S32,
                LLT.pointer(1, 64),
                LLT.pointer(3, 32),
                LLT.vector(2, LLT.pointer(3, 32)));
        int wellFormed = 0;
        for (Generic opcode : Generic.values()) {
            if (!Query.isAskedAbout(opcode) || Query.typeCount(opcode) != 2) {
                continue;
            }
            Domain domain = Domain.of(opcode, TARGET);
            for (LLT first : types) {
                for (LLT second : types) {
                    if (Specimens.of(GPU, Query.of(opcode, first, second)) != null) {
                        assertThat(Shapes.mayHold(domain, GPU, Map.of("type0", first, "type1", second)))
                                .as("%s %s %s", opcode, first, second)
                                .isTrue();
                        wellFormed++;
                    }
                }
            }
        }
        assertThat(wellFormed).isGreaterThan(1000);
    }
}
