package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.api.internal.Passes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.WaveModel;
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

    /** Selected code, so that shifts and extracts read only as many bits of their amounts as the hardware does. */
    private record Selected(Interpreter interpreter, Reg result) {
        long run(Map<String, Long> registers) {
            Inputs inputs = new Inputs();
            inputs.registers.put(Registers.EXEC_LO, List.of(Bits.of(32, 1)));
            registers.forEach((name, value) -> {
                Reg reg = Registers.get(name.substring(1));
                inputs.registers.put(reg, List.of(Bits.of(reg.size(), value)));
            });
            Value value = interpreter.run(inputs).read(result, 0);
            assertThat(value.isReliable()).isTrue();
            return value.asLong();
        }
    }

    private static Selected lowered(String body) {
        Reg result = Registers.get(body.contains("%r:_(s64)") ? "vgpr8_vgpr9" : "vgpr8");
        String mir = Gisel.forGpu("gfx1030")
                .withPasses("regbankselect", "instruction-select")
                .verifying()
                .run(Bodies.function(body + "\n" + result + " = COPY %r"))
                .get()
                .mir();
        MachineFunction function = FunctionParser.read(
                mir, IrFunction.plain("f"), Passes.target("").subtarget("amdgcn", "gfx1030", ""));
        Interpreter interpreter = new Interpreter(function, function.target().part(WaveModel.class));
        interpreter.requireMeanings();
        return new Selected(interpreter, result);
    }

    private static long field(boolean isSigned, long source, long offset, long width) {
        return width == 0
                ? 0
                : isSigned ? signed(source >>> offset, (int) width) : unsigned(source >>> offset, (int) width);
    }

    private static long signed(long value, int bits) {
        return value << (64 - bits) >> (64 - bits);
    }

    private static long unsigned(long value, int bits) {
        return value << (64 - bits) >>> (64 - bits);
    }

    private static String source(String bank, int size) {
        return "$" + bank + "0" + (size == 64 ? "_" + bank + "1" : "");
    }

    private static Selected extract(String opcode, int size, String bank, String offset, String width) {
        return lowered("""
                %%x:_(s%d) = COPY %s
                %%offset:_(s32) = %s
                %%width:_(s32) = %s
                %%r:_(s%1$d) = %s %%x, %%offset, %%width
                """.formatted(size, source(bank, size), offset, width, opcode));
    }

    private static void assertExtracts(
            Selected machine, String opcode, int size, String bank, long offset, long width) {
        for (long sample : SAMPLES) {
            long value = unsigned(sample, size);
            long field = field(opcode.equals("G_SBFX"), value, offset, width);
            assertThat(machine.run(Map.of(source(bank, size), value, "$sgpr8", offset, "$sgpr9", width)))
                    .as("%d bits from %d of %x", width, offset, value)
                    .isEqualTo(unsigned(field, size));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "G_UBFX,32,sgpr", "G_UBFX,32,vgpr", "G_UBFX,64,sgpr", "G_UBFX,64,vgpr",
        "G_SBFX,32,sgpr", "G_SBFX,32,vgpr", "G_SBFX,64,sgpr", "G_SBFX,64,vgpr"
    })
    void everyBitFieldIsExtracted(String opcode, int size, String bank) {
        Selected variable = extract(opcode, size, bank, "COPY $sgpr8", "COPY $sgpr9");
        for (int width = 0; width <= size; width++) {
            String constantWidth = "G_CONSTANT i32 " + width;
            Selected fixedWidth = extract(opcode, size, bank, "COPY $sgpr8", constantWidth);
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
        Selected machine = extract("G_UBFX", 64, "vgpr", "G_CONSTANT i32 4", "G_CONSTANT i32 32");
        assertThat(machine.run(Map.of("$vgpr0_vgpr1", 0x123456789L))).isEqualTo(0x12345678L);
    }

    @Test
    void aPairIsSignExtendedFromEveryBit() {
        for (int bits = 1; bits < 64; bits++) {
            Selected machine = lowered("%x:_(s64) = COPY $vgpr0_vgpr1\n%r:_(s64) = G_SEXT_INREG %x, " + bits);
            for (long sample : SAMPLES) {
                assertThat(machine.run(Map.of("$vgpr0_vgpr1", sample)))
                        .as("%d bits of %x", bits, sample)
                        .isEqualTo(signed(sample, bits));
            }
        }
    }

    @Test
    void pairsAreMultipliedByHalves() {
        Selected machine = lowered("""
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
