package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.legalizer.internal.amdgpu.Snippet.call;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuffersTest {
    private static Snippet load(String gpu, String operation, String type, boolean withStatus) {
        String use = type.equals("s8")
                ? "%w:_(s32) = G_ZEXT %v\n$vgpr0 = COPY %w"
                : "G_STORE %v, %global :: (store (" + type + "), addrspace 1)";
        return Snippet.on(
                gpu,
                "%v:_(" + type + ")" + (withStatus ? ", %status:_(s32)" : "") + " = " + call("struct." + operation)
                        + ", %rsrc, %x, %zero, %zero, 0 :: (dereferenceable load (" + type + "), addrspace 8)\n"
                        + use + (withStatus ? "\n$vgpr4 = COPY %status" : ""));
    }

    @ParameterizedTest
    @CsvSource({
        "gfx1030, s16, 2", "gfx1030, <2 x s16>, 2", "gfx1030, <3 x s16>, 3", "gfx1200, <4 x s16>, 3",
        "tonga, s16, 2", "tonga, <2 x s16>, 3", "tonga, <3 x s16>, 4", "tonga, <4 x s16>, 5"
    })
    void aD16LoadWithStatusLoadsOneDwordMore(String gpu, String type, int dwords) {
        assertThat(load(gpu, "buffer.load.format", type, true).legalized())
                .contains("(<" + dwords + " x s32>) = G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE")
                .contains("%status:_(s32) = G_UNMERGE_VALUES");
    }

    @ParameterizedTest
    @CsvSource({"s8, UBYTE_TFE", "s16, USHORT_TFE", "s64, TFE", "<4 x s16>, TFE", "<2 x s64>, TFE", "p3, TFE"})
    void aPlainLoadOfAnyTypeCanHaveAStatus(String type, String suffix) {
        assertThat(load("gfx900", "buffer.load", type, true).legalized()).contains("G_AMDGPU_BUFFER_LOAD_" + suffix);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx90a", "gfx942", "gfx950"})
    void aGpuWithoutTfeRefusesAStatus(String gpu) {
        assertThat(load(gpu, "buffer.load", "s32", true).refusal()).contains(gpu + " has no TFE");
        assertThat(load(gpu, "buffer.load", "s32", false).legalized()).contains("G_AMDGPU_BUFFER_LOAD ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s8", "<2 x s8>", "<4 x s8>"})
    void aFormatLoadOfBytesIsRefused(String type) {
        assertThat(load("gfx1030", "buffer.load.format", type, false).refusal())
                .contains("no format load has elements of under 16 bits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s24", "<3 x s16>", "<5 x s32>"})
    void aLoadOfASizeThatNoInstructionHasIsRefused(String type) {
        assertThat(load("gfx1030", "buffer.load", type, false).refusal()).contains("no buffer load moves", type);
    }

    @ParameterizedTest
    @CsvSource({
        "gfx1030, s8, G_AMDGPU_BUFFER_LOAD_UBYTE", "tahiti, s16, G_AMDGPU_BUFFER_LOAD_USHORT",
        "gfx1200, s8, G_AMDGPU_S_BUFFER_LOAD_UBYTE", "gfx1200, s16, G_AMDGPU_S_BUFFER_LOAD_USHORT"
    })
    void aSmallScalarLoadUsesTheVectorUnitWhereItMust(String gpu, String type, String opcode) {
        Snippet load = Snippet.on(
                gpu,
                "%v:_(" + type + ") = G_INTRINSIC intrinsic(@llvm.amdgcn.s.buffer.load), %rsrc, %x, 0\n"
                        + "%w:_(s32) = G_ZEXT %v\n$vgpr0 = COPY %w");
        assertThat(load.linesWith("(s32) = " + opcode + " %rsrc"))
                .singleElement()
                .asString()
                .contains("%x", "load (" + type + ")");
    }

    @ParameterizedTest
    @CsvSource({"gfx900, 4095, 4095, 0", "gfx900, 5000, 904, 4096", "gfx1200, 5000, 5000, 0", "gfx900, -4, 0, -4"})
    void anOffsetIsSplitIntoARegisterAndAnImmediate(String gpu, int constant, int immediate, int rest) {
        Snippet store = Snippet.on(
                gpu,
                "%c:_(s32) = G_CONSTANT i32 " + constant + "\n%o:_(s32) = G_ADD %x, %c\n" + call("raw.buffer.store")
                        + ", %y, %rsrc, %o, %zero, 0 :: (store (s32), addrspace 8)");
        assertThat(store.legalized()).contains("%zero, " + immediate + ", 0, 0 ::", "G_CONSTANT i32 " + rest);
        assertThat(store.linesWith("G_ADD")).hasSize(rest == 0 ? 0 : 1);
    }

    @Test
    void aBooleanIsLoadedAsAByte() {
        assertThat(load("gfx900", "buffer.load", "s1", false).legalized()).contains("G_AMDGPU_BUFFER_LOAD_UBYTE ");
    }

    @Test
    void unpackedHalvesTakeADwordEach() {
        assertThat(load("tonga", "buffer.load.format", "<4 x s16>", false).legalized())
                .contains("(<4 x s32>) = G_AMDGPU_BUFFER_LOAD_FORMAT_D16 ");
        assertThat(load("gfx900", "buffer.load.format", "<4 x s16>", false).legalized())
                .contains("(<4 x s16>) = G_AMDGPU_BUFFER_LOAD_FORMAT_D16 ");
    }
}
