package dev.gisel.selector.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemorySelectionTest {
    private static String load(String bank, int space, long offset, String flags) {
        boolean wide = space != 3 && space != 5;
        return """
                %base:BANK(pSPACE) = COPY ADDRESS
                %offset:BANK(sBITS) = G_CONSTANT iBITS OFFSET
                %address:BANK(pSPACE) = FLAGS G_PTR_ADD %base, %offset
                %value:RESULT(s32) = G_LOAD %address :: (load (s32), addrspace SPACE)
                S_ENDPGM 0, implicit %value
                """.replace("ADDRESS", wide ? "$BANK0_BANK1" : "$BANK0")
                .replace("RESULT", space == 4 ? "sgpr" : "vgpr")
                .replace("BANK", bank)
                .replace("SPACE", Integer.toString(space))
                .replace("BITS", wide ? "64" : "32")
                .replace("OFFSET", Long.toString(offset))
                .replace("FLAGS", flags);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900  | vgpr | 1 | 4095    |          | GLOBAL_LOAD_DWORD %base, 4095,
            gfx900  | vgpr | 1 | 4096    |          | GLOBAL_LOAD_DWORD %address, 0,
            gfx1030 | vgpr | 1 | -2048   |          | GLOBAL_LOAD_DWORD %base, -2048,
            gfx1030 | vgpr | 1 | 2048    |          | GLOBAL_LOAD_DWORD %address, 0,
            gfx1200 | vgpr | 1 | 8388607 |          | GLOBAL_LOAD_DWORD %base, 8388607,
            gfx900  | sgpr | 1 | 4100    |          | V_MOV_B32_e32 4096
            tonga   | vgpr | 1 | 16      |          | FLAT_LOAD_DWORD %address, 0,
            tahiti  | vgpr | 1 | 16      |          | BUFFER_LOAD_DWORD_ADDR64 %base,
            tahiti  | sgpr | 1 | 16      |          | BUFFER_LOAD_DWORD_OFFSET
            gfx900  | vgpr | 0 | 16      | inbounds | FLAT_LOAD_DWORD %base, 16,
            gfx900  | vgpr | 0 | 16      |          | FLAT_LOAD_DWORD %address, 0,
            gfx900  | vgpr | 0 | -16     | inbounds | FLAT_LOAD_DWORD %address, 0,
            gfx1010 | vgpr | 0 | 16      | inbounds | FLAT_LOAD_DWORD %address, 0,
            tahiti  | sgpr | 4 | 1020    |          | S_LOAD_DWORD_IMM %base, 255,
            tahiti  | sgpr | 4 | 1024    |          | S_LOAD_DWORD_SGPR %base,
            hawaii  | sgpr | 4 | 1024    |          | S_LOAD_DWORD_IMM_ci %base, 256,
            gfx900  | sgpr | 4 | 1024    |          | S_LOAD_DWORD_IMM %base, 1024,
            gfx900  | sgpr | 4 | -4      |          | S_LOAD_DWORD_IMM %address, 0,
            gfx900  | vgpr | 3 | 65535   |          | DS_READ_B32_gfx9 %base, 65535,
            gfx900  | vgpr | 3 | 65536   |          | DS_READ_B32_gfx9 %address, 0,
            tahiti  | vgpr | 3 | 16      |          | DS_READ_B32 %address, 0,
            tonga   | vgpr | 3 | 16      |          | $m0 = S_MOV_B32 -1
            gfx900  | vgpr | 5 | 16      |          | BUFFER_LOAD_DWORD_OFFEN %base,
            tonga   | vgpr | 5 | 16      |          | BUFFER_LOAD_DWORD_OFFEN %address,
            gfx1100 | vgpr | 5 | 16      | nuw      | SCRATCH_LOAD_DWORD %base, 16,
            gfx1100 | vgpr | 5 | 16      |          | SCRATCH_LOAD_DWORD %address, 0,
            gfx1200 | sgpr | 5 | 16      |          | SCRATCH_LOAD_DWORD_SADDR %base, 16,
            """)
    void foldsAnOffsetOnlyWhereTheHardwareAddsItAlike(
            String gpu, String bank, int space, long offset, String flags, String expected) {
        assertThat(Selecting.selected(gpu, load(bank, space, offset, flags == null ? "" : flags)))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, BUFFER_LOAD_DWORD_OFFSET",
        "0, 4, 0, BUFFER_LOAD_DWORD_OFFEN",
        "0, 0, -1, BUFFER_LOAD_DWORD_IDXEN",
        "1, 4, -1, BUFFER_LOAD_DWORD_BOTHEN"
    })
    void readsOnlyTheBufferAddressesThatCount(int index, int offset, int indexed, String expected) {
        assertThat(Selecting.selected("gfx1030", """
                        %%resource:sgpr(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
                        %%uniform:sgpr(s32) = COPY $sgpr4
                        %%index:vgpr(s32) = G_CONSTANT i32 %d
                        %%offset:vgpr(s32) = G_CONSTANT i32 %d
                        %%value:vgpr(s32) = G_AMDGPU_BUFFER_LOAD %%resource, %%index, %%offset, %%uniform, 12, 9, %d :: (load (s32), addrspace 8)
                        S_ENDPGM 0, implicit %%value
                        """.formatted(index, offset, indexed)))
                .contains(expected + " ", "%resource, %uniform, 12, 1, 1,");
    }

    @ParameterizedTest
    @CsvSource({
        "gfx1030, 2, s16, BUFFER_LOAD_FORMAT_D16_X_TFE_OFFEN",
        "gfx1030, 3, <3 x s16>, BUFFER_LOAD_FORMAT_D16_XYZ_TFE_OFFEN",
        "gfx1200, 3, <4 x s16>, BUFFER_LOAD_FORMAT_D16_XYZW_TFE_VBUFFER_OFFEN",
        "tonga, 4, <3 x s16>, BUFFER_LOAD_FORMAT_D16_XYZ_gfx80_TFE_OFFEN"
    })
    void loadsHalvesWithAStatus(String gpu, int dwords, String value, String expected) {
        assertThat(Selecting.selected(gpu, halvesWithStatus(dwords, value))).contains(expected);
    }

    @Test
    void refusesAStatusWhereTheGpuHasNone() {
        assertThat(Selecting.refusal("gfx90a", halvesWithStatus(2, "s16"))).contains("a GPU with TFE");
    }

    private static String halvesWithStatus(int dwords, String value) {
        return """
                %%resource:sgpr(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
                %%uniform:sgpr(s32) = COPY $sgpr4
                %%index:vgpr(s32) = G_CONSTANT i32 0
                %%offset:vgpr(s32) = COPY $vgpr0
                %%value:vgpr(<%d x s32>) = G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE %%resource, %%index, %%offset, %%uniform, 0, 0, 0 :: (load (%s), align 1, addrspace 8)
                S_ENDPGM 0, implicit %%value
                """.formatted(dwords, value);
    }

    @ParameterizedTest
    @CsvSource({
        "1, '', 'GLOBAL_ATOMIC_ADD %address, %data, 0, 0,'",
        "1, ', implicit %old', 'GLOBAL_ATOMIC_ADD_RTN %address, %data, 0, 1,'",
        "0, ', implicit %old', 'FLAT_ATOMIC_ADD_RTN %address, %data, 0, 1,'"
    })
    void asksForTheOldValueOnlyIfItIsRead(int space, String uses, String expected) {
        assertThat(Selecting.selected("gfx900", """
                        %%address:vgpr(p%d) = COPY $vgpr0_vgpr1
                        %%data:vgpr(s32) = COPY $vgpr2
                        %%old:vgpr(s32) = G_ATOMICRMW_ADD %%address, %%data :: (load store seq_cst (s32), addrspace %d)
                        S_ENDPGM 0%s
                        """.formatted(space, space, uses)))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "gfx1030, 'DS_CMPST_RTN_B32_gfx9 %address, %expected, %new'",
        "gfx1100, 'DS_CMPSTORE_RTN_B32_gfx9 %address, %new, %expected'"
    })
    void ordersTheOperandsOfCompareAndSwapByGeneration(String gpu, String expected) {
        assertThat(Selecting.selected(gpu, """
                        %address:vgpr(p3) = COPY $vgpr0
                        %expected:vgpr(s32) = COPY $vgpr1
                        %new:vgpr(s32) = COPY $vgpr2
                        %old:vgpr(s32) = G_ATOMIC_CMPXCHG %address, %expected, %new :: (load store seq_cst seq_cst (s32), addrspace 3)
                        S_ENDPGM 0, implicit %old
                        """)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"8, 'DS_READ_B64_gfx9 %address, 0,'", "4, 'DS_READ2_B32_gfx9 %address, 0, 1,'"})
    void readsAPairAsTwoDwordsIfItIsNotAligned(int align, String expected) {
        assertThat(Selecting.selected("gfx900", """
                        %%address:vgpr(p3) = COPY $vgpr0
                        %%value:vgpr(s64) = G_LOAD %%address :: (load (s64), align %d, addrspace 3)
                        S_ENDPGM 0, implicit %%value
                        """.formatted(align))).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "gfx900, $sgpr96_sgpr97_sgpr98_sgpr99",
        "gfx1030, $sgpr100_sgpr101_sgpr102_sgpr103",
        "tonga, $sgpr88_sgpr89_sgpr90_sgpr91"
    })
    void keepsTheLastRegistersOfAnEntryFunctionForItsStack(String gpu, String resource) {
        String heading = "machineFunctionInfo:\n  isEntryFunction: true\n";
        assertThat(Selecting.selected(gpu, heading, load("vgpr", 5, 0, "")))
                .contains("BUFFER_LOAD_DWORD_OFFEN %address, " + resource);
    }

    @Test
    void extendsAnAtomicShortFromItsSixteenthBit() {
        assertThat(Selecting.selected("tahiti", """
                        %address:vgpr(p1) = COPY $vgpr0_vgpr1
                        %value:vgpr(s32) = G_SEXTLOAD %address :: (load monotonic (s16), addrspace 1)
                        S_ENDPGM 0, implicit %value
                        """)).contains("BUFFER_LOAD_SSHORT_ADDR64");
    }

    @ParameterizedTest
    @CsvSource({"gfx1200, GLOBAL_LOAD_DWORD_SADDR %base", "gfx1250, GLOBAL_LOAD_DWORD %address"})
    void takesAnUnsignedIndexOnlyWhereTheHardwareReadsItSo(String gpu, String expected) {
        assertThat(Selecting.selected(gpu, """
                        %base:sgpr(p1) = COPY $sgpr0_sgpr1
                        %index:vgpr(s32) = COPY $vgpr0
                        %zero:vgpr(s32) = G_CONSTANT i32 0
                        %wide:vgpr(s64) = G_MERGE_VALUES %index, %zero
                        %copy:vgpr(p1) = COPY %base
                        %address:vgpr(p1) = G_PTR_ADD %copy, %wide
                        %value:vgpr(s32) = G_LOAD %address :: (load (s32), addrspace 1)
                        S_ENDPGM 0, implicit %value
                        """)).contains(expected);
    }

    @Test
    void storesThreeHalvesOfAPaddedValue() {
        assertThat(Selecting.selected("gfx1030", """
                        %resource:sgpr(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
                        %uniform:sgpr(s32) = COPY $sgpr4
                        %zero:vgpr(s32) = G_CONSTANT i32 0
                        %value:vgpr(<4 x s16>) = COPY $vgpr0_vgpr1
                        G_AMDGPU_BUFFER_STORE_FORMAT_D16 %value, %resource, %zero, %zero, %uniform, 0, 0, 0 :: (store (<3 x s16>), align 1, addrspace 8)
                        S_ENDPGM 0
                        """)).contains("BUFFER_STORE_FORMAT_D16_XYZ_OFFSET_exact");
    }

    @Test
    void scalesARestoredStackPointerUpToTheWave() {
        assertThat(Selecting.selected("gfx900", """
                        %saved:sgpr(p5) = COPY $sgpr4
                        G_STACKRESTORE %saved
                        S_ENDPGM 0
                        """)).contains("S_LSHL_B32 %saved, 6");
    }

    @ParameterizedTest
    @CsvSource({
        "gfx900, 'IMAGE_LOAD_V2_V1 %x, %image, 5,'",
        "gfx1030, 'IMAGE_LOAD_V2_V1_gfx10 %x, %image, 5, 0,'",
        "gfx1200, 'IMAGE_LOAD_V2_V1_gfx12 %x, %image, 5, 0,'"
    })
    void sizesAnImageLoadByItsChannels(String gpu, String expected) {
        assertThat(Selecting.selected(gpu, """
                        %image:sgpr(<8 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3_sgpr4_sgpr5_sgpr6_sgpr7
                        %x:vgpr(s32) = COPY $vgpr0
                        %texel:vgpr(<2 x s32>) = G_AMDGPU_INTRIN_IMAGE_LOAD intrinsic(@llvm.amdgcn.image.load.1d), 5, %x, %image, 0, 0, 0 :: (load (<2 x s32>), addrspace 8)
                        S_ENDPGM 0, implicit %texel
                        """)).contains(expected);
    }
}
