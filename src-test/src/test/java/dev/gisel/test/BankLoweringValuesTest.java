package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lowerings of {@code regbankselect} compute the right values. */
class BankLoweringValuesTest {
    private static final long[] SAMPLES = {
        0x123456789L, -1, 0x8000_0000_8000_0001L, 0x7654_3210_FEDC_BA98L, 0xA5A5_5A5A_0F0F_3C3CL
    };

    private static IntegerMachine lowered(String body) {
        return new IntegerMachine(RegBankSelectTest.banks("gfx1030", body));
    }

    private static String source(String bank, int size) {
        return "$" + bank + "0" + (size == 64 ? "_" + bank + "1" : "");
    }

    private static IntegerMachine extract(String opcode, int size, String bank, String offset, String width) {
        return lowered("""
                %%x:_(s%d) = COPY %s
                %%offset:_(s32) = %s
                %%width:_(s32) = %s
                %%r:_(s%1$d) = %s %%x, %%offset, %%width
                """.formatted(size, source(bank, size), offset, width, opcode));
    }

    private static void assertExtracts(
            IntegerMachine machine, String opcode, int size, String bank, long offset, long width) {
        for (long sample : SAMPLES) {
            long value = IntegerMachine.unsigned(sample, size);
            long field = IntegerMachine.field(opcode.equals("G_SBFX"), value, offset, width);
            assertThat(machine.run(Map.of(source(bank, size), value, "$sgpr8", offset, "$sgpr9", width)))
                    .as("%d bits from %d of %x", width, offset, value)
                    .isEqualTo(IntegerMachine.unsigned(field, size));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "G_UBFX,32,sgpr", "G_UBFX,32,vgpr", "G_UBFX,64,sgpr", "G_UBFX,64,vgpr",
        "G_SBFX,32,sgpr", "G_SBFX,32,vgpr", "G_SBFX,64,sgpr", "G_SBFX,64,vgpr"
    })
    void everyBitFieldIsExtracted(String opcode, int size, String bank) {
        IntegerMachine variable = extract(opcode, size, bank, "COPY $sgpr8", "COPY $sgpr9");
        for (int width = 0; width <= size; width++) {
            String constantWidth = "G_CONSTANT i32 " + width;
            IntegerMachine fixedWidth = extract(opcode, size, bank, "COPY $sgpr8", constantWidth);
            int lastOffset = Math.min(size - 1, size - width);
            for (int offset = 0; offset <= lastOffset; offset++) {
                assertExtracts(variable, opcode, size, bank, offset, width);
                assertExtracts(fixedWidth, opcode, size, bank, offset, width);
            }
            String constantOffset = "G_CONSTANT i32 " + lastOffset;
            for (String widthOperand : List.of(constantWidth, "COPY $sgpr9")) {
                assertExtracts(
                        extract(opcode, size, bank, constantOffset, widthOperand),
                        opcode,
                        size,
                        bank,
                        lastOffset,
                        width);
            }
        }
    }

    @Test
    void aWholeDwordComesOutOfAPair() {
        IntegerMachine machine = extract("G_UBFX", 64, "vgpr", "G_CONSTANT i32 4", "G_CONSTANT i32 32");
        assertThat(machine.run(Map.of("$vgpr0_vgpr1", 0x123456789L))).isEqualTo(0x12345678L);
    }

    @Test
    void aPairIsSignExtendedFromEveryBit() {
        for (int bits = 1; bits < 64; bits++) {
            IntegerMachine machine = lowered("%x:_(s64) = COPY $vgpr0_vgpr1\n%r:_(s64) = G_SEXT_INREG %x, " + bits);
            for (long sample : SAMPLES) {
                assertThat(machine.run(Map.of("$vgpr0_vgpr1", sample)))
                        .as("%d bits of %x", bits, sample)
                        .isEqualTo(IntegerMachine.signed(sample, bits));
            }
        }
    }

    @Test
    void pairsAreMultipliedByHalves() {
        IntegerMachine machine = lowered("""
                %x:_(s64) = COPY $vgpr0_vgpr1
                %y:_(s64) = COPY $sgpr0_sgpr1
                %r:_(s64) = G_MUL %x, %y
                """);
        for (long left : SAMPLES) {
            for (long right : SAMPLES) {
                assertThat(machine.run(Map.of("$vgpr0_vgpr1", left, "$sgpr0_sgpr1", right)))
                        .isEqualTo(left * right);
            }
        }
    }
}
