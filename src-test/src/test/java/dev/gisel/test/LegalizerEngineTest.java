package dev.gisel.test;

import static dev.gisel.test.Bodies.error;
import static dev.gisel.test.Bodies.legalizer;
import static dev.gisel.test.Bodies.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.api.internal.Passes;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.legalizer.internal.survey.Survey;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LegalizerEngineTest {
    private static final Gisel GFX900 = legalizer("gfx900");

    @Test
    void artifactsCancel() {
        assertThat(output(GFX900, """
                %a:_(s32) = COPY $vgpr0
                %b:_(s32) = COPY $vgpr1
                %pair:_(s64) = G_MERGE_VALUES %a, %b
                %low:_(s32), %high:_(s32) = G_UNMERGE_VALUES %pair
                %byte:_(s8) = G_TRUNC %high
                %back:_(s32) = G_ANYEXT %byte
                $vgpr0 = COPY %back
                """)).contains("$vgpr0 = COPY %b").doesNotContain("= G_", "%a:");
    }

    @Test
    void artifactsCancelThroughCopiesOfAValueWithManyReaders() {
        String step = """
                %pairN:_(s64) = G_MERGE_VALUES %wide, %wide
                %lowN:_(s32), %highN:_(s32) = G_UNMERGE_VALUES %pairN
                %copyN:_(s32) = COPY %highN
                %byteN:_(s8) = G_TRUNC %copyN
                %backN:_(s32) = G_ANYEXT %byteN
                $vgpr0 = COPY %backN
                """;
        StringBuilder body =
                new StringBuilder("%x:_(s32) = COPY $vgpr0\n%byte:_(s8) = G_TRUNC %x\n%wide:_(s32) = G_ANYEXT %byte\n");
        for (int index = 0; index < 600; index++) {
            body.append(step.replaceAll("(?<=[a-z])N", Integer.toString(index)));
        }
        assertThat(output(GFX900, body.toString())).contains("$vgpr0 = COPY").doesNotContain("= G_");
    }

    @Test
    void aMaskIsLeftOutWhereTheBitsAreKnownToBeZero() {
        String extension = """
                %x:_(s32) = COPY $vgpr0
                %amount:_(s32) = G_CONSTANT i32 N
                %top:_(s32) = G_LSHR %x, %amount
                %byte:_(s8) = G_TRUNC %top
                %r:_(s32) = G_ZEXT %byte
                $vgpr0 = COPY %r
                """;
        assertThat(output(GFX900, extension.replace("i32 N", "i32 24"))).doesNotContain("G_AND");
        assertThat(output(GFX900, extension.replace("i32 N", "i32 23"))).contains("G_CONSTANT i32 255", "G_AND");
    }

    @Test
    void aFailureNamesTheTypesTheLastRuleAndWhatItNeeds() {
        Diagnostic error =
                error(GFX900, "%x:_(p1) = COPY $vgpr0_vgpr1\n%r:_(p1) = G_AND %x, %x\n$vgpr0_vgpr1 = COPY %r");
        assertThat(error.message())
                .contains("G_AND with type0 = p1", "the last one tried, '", "needs that type0 is a vector");
        assertThat(error.sourceLine()).contains("G_AND");
    }

    @Test
    void aVectorThatNothingCanTakeApartIsRefusedWithoutACycle() {
        assertThat(error(GFX900, """
                %v:_(<4 x s8>) = COPY $vgpr0
                %a:_(s8), %b:_(s8), %c:_(s8), %d:_(s8) = G_UNMERGE_VALUES %v
                %r:_(s32) = G_ZEXT %b
                $vgpr0 = COPY %r
                """).message()).contains("nothing takes its source apart");
    }

    @Test
    void vectorsOfDifferentLengthsAreRefused() {
        assertThat(error(GFX900, """
                %x:_(<3 x s32>) = COPY $vgpr0_vgpr1_vgpr2
                %n:_(<2 x s32>) = COPY $vgpr3_vgpr4
                %r:_(<3 x s32>) = G_FLDEXP %x, %n
                $vgpr0_vgpr1_vgpr2 = COPY %r
                """).message()).doesNotContain("internal").contains("G_FLDEXP");
    }

    @Test
    void aVectorOfThirteenDwordsIsFrozenInTheNextTuple() {
        assertThat(output(GFX900, """
                %p:_(p1) = COPY $vgpr0_vgpr1
                %v:_(<13 x s32>) = G_LOAD %p :: (load (<13 x s32>), align 4, addrspace 1)
                %f:_(<13 x s32>) = G_FREEZE %v
                G_STORE %f, %p :: (store (<13 x s32>), align 4, addrspace 1)
                """)).contains("(<16 x s32>) = G_FREEZE");
    }

    @Test
    void aFailedFunctionStaysAsFarAsThePassGot() {
        assertThat(output(GFX900.keepingGoing(), """
                %v:_(<2 x s16>) = COPY $vgpr0
                %byte:_(s8) = G_EXTRACT %v, 16
                %r:_(s32) = G_ANYEXT %byte
                $vgpr0 = COPY %r
                """))
                .containsPattern("failedISel: +true")
                .containsPattern("legalized: +true")
                .contains("G_EXTRACT %v");
    }

    @Test
    void aPointerIsInsertedAsAnElement() {
        assertThat(output(GFX900, """
                %v:_(<2 x p3>) = COPY $vgpr0_vgpr1
                %p:_(p3) = COPY $vgpr2
                %r:_(<2 x p3>) = G_INSERT %v, %p, 32
                $vgpr0_vgpr1 = COPY %r
                """)).containsPattern("G_BUILD_VECTOR %[0-9]+\\(p3\\), %p\\(p3\\)");
    }

    @Test
    void anIndexIntoTheStackStaysInsideTheVector() {
        assertThat(output(GFX900, """
                %p:_(p1) = COPY $vgpr0_vgpr1
                %index:_(s32) = COPY $vgpr2
                %v:_(<64 x s32>) = G_LOAD %p :: (load (<64 x s32>), addrspace 1)
                %r:_(s32) = G_EXTRACT_VECTOR_ELT %v, %index
                $vgpr0 = COPY %r
                """))
                .contains("size: 256", "G_FRAME_INDEX %stack.0", "G_CONSTANT i32 63", "G_AND %index");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tahiti", "hawaii", "fiji", "gfx900", "gfx1030", "gfx1100", "gfx1200"})
    void theBuiltInRulesHaveNoCycleAndHideNone(String gpu) {
        Survey survey = new Survey(Passes.target("").subtarget("amdgcn-amd-amdhsa", gpu, ""), null);
        List<Survey.Row> rows = Survey.opcodes().stream()
                .flatMap(opcode -> survey.table(opcode).stream())
                .toList();
        assertThat(rows).hasSizeGreaterThan(5000);
        assertThat(rows.stream().filter(Survey.Row::endless)).isEmpty();
        assertThat(survey.hiddenRules(Survey.opcodes())).isEmpty();
    }
}
