package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types that fill no register keep their meaning through all passes. */
class OddTypesTest {
    private static void assertAgrees(String body) {
        assertThat(Cli.output(
                        "validate -mcpu=gfx900 --inputs 4",
                        "---\nname: f\nbody: |\n  bb.0:\n" + body.indent(4) + "...\n"))
                .contains("f: agrees on ");
    }

    @ParameterizedTest
    @CsvSource({"4,24", "3,33", "2,65", "8,4", "8,12", "2,96"})
    void anElementIsReadAndWrittenAtAVariableIndex(int count, int bits) {
        assertAgrees("""
                %p:_(p1) = COPY $vgpr0_vgpr1
                %any:_(s32) = COPY $vgpr2
                %count:_(s32) = G_CONSTANT i32 COUNT
                %from:_(s32) = G_UREM %any, %count
                %other:_(s32) = COPY $vgpr3
                %to:_(s32) = G_UREM %other, %count
                %v:_(<COUNT x ELEMENT>) = G_LOAD %p :: (load (<COUNT x ELEMENT>), align 4, addrspace 1)
                %e:_(ELEMENT) = G_EXTRACT_VECTOR_ELT %v, %from
                %w:_(<COUNT x ELEMENT>) = G_INSERT_VECTOR_ELT %v, %e, %to
                G_STORE %w, %p :: (store (<COUNT x ELEMENT>), align 4, addrspace 1)
                """.replace("COUNT", "" + count).replace("ELEMENT", "s" + bits));
    }

    @ParameterizedTest
    @CsvSource({"G_ZEXT,32,33,24", "G_SEXT,32,48,30", "G_SEXT,16,24,20", "G_ZEXT,32,65,7", "G_ANYEXT,32,33,24"})
    void anExtensionIsTruncatedToAnotherSize(String extension, int from, int to, int kept) {
        assertAgrees("""
                %in:_(s64) = COPY $vgpr0_vgpr1
                %short:_(sFROM) = G_TRUNC %in
                %source:_(sFROM) = G_ADD %short, %short
                %long:_(sTO) = EXTENSION %source
                %low:_(sKEPT) = G_TRUNC %long
                S_NOP 0, implicit %low
                %out:_(s64) = G_ZEXT %low
                $vgpr0_vgpr1 = COPY %out
                """.replace("FROM", "" + from)
                .replace("TO", "" + to)
                .replace("KEPT", "" + kept)
                .replace("EXTENSION", extension));
    }
}
