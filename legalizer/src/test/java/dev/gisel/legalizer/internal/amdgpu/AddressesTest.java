package dev.gisel.legalizer.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressesTest {
    private static final String KERNEL = "\ndefine amdgpu_kernel void @f() { ret void }";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "i8 | 1 | 2", "[3 x i16] | 2 | 8", "<3 x float> | 16 | 32", "{ i8, double, i8 } | 8 | 32",
                "<{ i8, i32 }> | 1 | 6", "[2 x %pair] | 4 | 20", "ptr addrspace(3) | 4 | 8", "i128 | 8 | 24"
            })
    void localVariablesAreLaidOutByTheirTypes(String type, int address, int end) {
        Snippet kernel = Snippet.on("gfx900", """
                        %second:_(p3) = G_GLOBAL_VALUE @second
                        %first:_(p3) = G_GLOBAL_VALUE @first
                        S_NOP 0, implicit %first, implicit %second
                        """)
                .inModule("%pair = type { i32, i8 }\n@first = addrspace(3) global i8 poison\n"
                        + "@second = addrspace(3) global " + type + " poison" + KERNEL);
        assertThat(kernel.legalized())
                .contains("%second:_(p3) = G_CONSTANT i32 " + address + "\n")
                .containsPattern("ldsSize: +" + end + "\\b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "amdhsa | internal | target-flags(amdgpu-rel32-lo) @g + 12",
                "amdhsa | '' | G_CONSTANT i64 12",
                "amdpal | '' | target-flags(amdgpu-abs32-lo) @g + 12"
            })
    void theOffsetOfAGlobalIsKept(String system, String linkage, String expected) {
        Snippet address = Snippet.on("gfx900", "%p:_(p1) = G_GLOBAL_VALUE @g + 12\nS_NOP 0, implicit %p")
                .under(system)
                .inModule("@g = " + linkage + " addrspace(1) global [4 x i32] zeroinitializer" + KERNEL);
        assertThat(address.legalized()).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"gfx900, 600, COPY $src_shared_base", "fiji, 400, COPY $sgpr6_sgpr7", "fiji, 500, constant-pool + 196"})
    void aLocalPointerBecomesFlatThroughItsAperture(String gpu, int version, String source) {
        Snippet cast = Snippet.on(gpu, """
                        %local:_(p3) = G_INTTOPTR %x
                        %flat:_(p0) = G_ADDRSPACE_CAST %local
                        S_NOP 0, implicit %flat
                        """)
                .inModule("define void @f() { ret void }\n!llvm.module.flags = !{!0}\n"
                        + "!0 = !{i32 1, !\"amdhsa_code_object_version\", i32 " + version + "}");
        assertThat(cast.legalized()).contains(source, "(p3) = G_CONSTANT i32 -1", "%flat:_(p0) = G_SELECT");
    }

    @Test
    void aRegisterIsReadByItsName() {
        Snippet read = Snippet.on("gfx900", "%v:_(s64) = G_READ_REGISTER !0\nS_NOP 0, implicit %v");
        assertThat(read.inModule("!0 = !{!\"exec\"}" + KERNEL).legalized()).contains("%v:_(s64) = COPY $exec");
        assertThat(read.inModule("!0 = !{!\"m0\"}" + KERNEL).refusal()).contains("m0 is not of that size");
    }
}
