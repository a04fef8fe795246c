package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CombineTest {
    private static final String CONVERGENT = "G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.";

    /** The body makes {@code %r} from {@code %x}, {@code %y} and their low bytes. */
    private static String combine(String body) {
        return combineFile("""
                ---
                name: f
                body: |
                  bb.0:
                    %x:_(s32) = COPY $vgpr0
                    %y:_(s32) = COPY $vgpr1
                    %lane:_(s32) = COPY $sgpr0
                    %mask:_(s32) = G_CONSTANT i32 255
                    %xbyte:_(s32) = G_AND %x, %mask
                    %ybyte:_(s32) = G_AND %y, %mask
                """ + body.indent(4) + "    $vgpr0 = COPY %r\n...\n");
    }

    private static String combineFile(String mir) {
        return Gisel.forGpu("gfx1030")
                .withPasses("legalizer", "gisel-combine")
                .verifying()
                .run(mir)
                .getOrElseThrow(errors -> new AssertionError(errors.getLast().render()))
                .mir();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "readfirstlane), %xbyte",
                "readlane), %xbyte, %lane",
                "wwm), %xbyte",
                "strict.wwm), %xbyte",
                "wqm), %xbyte",
                "strict.wqm), %xbyte",
                "set.inactive), %xbyte, %ybyte",
                "set.inactive.chain.arg), %xbyte, %ybyte"
            })
    void aMaskOfWhatIsAlreadyAByteGoes(String call) {
        String opcode = call.startsWith("wqm") ? CONVERGENT.replace("_CONVERGENT", "") : CONVERGENT;

        assertThat(combine("%moved:_(s32) = " + opcode + call + "\n%r:_(s32) = G_AND %moved, %mask"))
                .contains("$vgpr0 = COPY %moved", "%xbyte:_(s32) = G_AND");
    }

    @Test
    void aMaskStaysWhenInactiveLanesDoNotFitIt() throws IOException {
        String mir = Files.readString(Conformance.shared("reports/set-inactive-known-bits.mir"));

        assertThat(combineFile(mir)).contains("%n:_(s32) = G_AND %s, %m", "strict.wwm), %n");
    }

    @Test
    void bitsThatNobodyReadsAreMaskedInNeitherOperand() {
        String body = "%moved:_(s32) = " + CONVERGENT + "set.inactive), %xbyte, %ybyte\n"
                + "%by:_(s32) = G_CONSTANT i32 24\n%r:_(s32) = G_SHL %moved, %by";

        assertThat(combine(body)).contains("set.inactive), %x(s32), %y(s32)");
        assertThat(combine(body.replace("G_SHL", "nuw G_SHL"))).contains("set.inactive), %xbyte(s32), %ybyte(s32)");
        assertThat(combine(body.replace("i32 24", "i32 23"))).contains("set.inactive), %xbyte(s32), %ybyte(s32)");
    }

    @Test
    void aSecondSignExtensionGoes() {
        assertThat(combine("%e:_(s32) = G_SEXT_INREG %x, 8\n%moved:_(s32) = " + CONVERGENT
                        + "readfirstlane), %e\n%r:_(s32) = G_SEXT_INREG %moved, 16"))
                .contains("$vgpr0 = COPY %moved");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "G_CTTZ | eq | %x, %zero | %ones, %n | true",
                "G_CTLZ_ZERO_UNDEF | ult | %zero, %x | %n, %ones | true",
                "G_CTLZ | ult | %n, %width | %n, %ones | true",
                "G_CTTZ | eq | %y, %zero | %ones, %n | false",
                "G_CTTZ | eq | %x, %zero | %n, %ones | false",
                "G_CTTZ | eq | %x, %zero | %width, %n | false",
                "G_CTTZ | eq | %n, %zero | %ones, %n | false",
                "G_CTTZ | sgt | %x, %zero | %n, %ones | false",
                "G_CTLZ | eq | %xbyte, %zero | %ones, %n | false"
            })
    void aSelectGoesOnlyIfItGivesMinusOneExactlyForZero(
            String count, String predicate, String compared, String chosen, boolean goes) {
        String result =
                combine("""
                %zero:_(s32) = G_CONSTANT i32 0
                %ones:_(s32) = G_CONSTANT i32 -1
                %width:_(s32) = G_CONSTANT i32 32
                """ + "%n:_(s32) = " + count + " %x\n%c:_(s1) = G_ICMP intpred(" + predicate + "), " + compared
                        + "\n%r:_(s32) = G_SELECT %c, " + chosen);

        assertThat(result.contains("G_SELECT")).isEqualTo(!goes);
    }
}
