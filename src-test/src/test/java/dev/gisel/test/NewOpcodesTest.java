package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What LLVM 23 brought runs as the manuals say. */
class NewOpcodesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "i16 | G_CLMUL %x, %y | 0x7 | 0x3 | 0x9",
                "i16 | G_CTLS %x | 0xfff0 | 0 | 0xb",
                "i16 | G_UAVGCEIL %x, %y | 0xffff | 0x2 | 0x8001",
                "i16 | G_SAVGFLOOR %x, %y | 0xffff | 0xfffe | 0xfffe",
                "i16 | G_AMDGPU_SMIN3 %x, %y, %x | 0x1 | 0xffff | 0xffff",
                "bf16 | G_FADD %x, %y | 0x3f80 | 0x4000 | 0x4040",
                "f16 | G_FADD %x, %y | 0x3f80 | 0x4000 | 0x43c0"
            })
    void anOperationOnHalvesGivesItsValue(String type, String operation, String x, String y, String result) {
        String text = """
                name: f
                body: |
                  bb.0:
                    %x:_(TYPE) = COPY $vgpr0
                    %y:_(TYPE) = COPY $vgpr1
                    %r:_(TYPE) = OPERATION
                    S_ENDPGM 0, implicit %r
                """.replace("TYPE", type).replace("OPERATION", operation);
        assertThat(Cli.output(
                        "run --llvm 23 -mcpu=gfx900 --set vgpr0=" + x + " --set vgpr1=" + y + " --print kept:1", text))
                .endsWith(" = " + result + "\n");
    }
}
