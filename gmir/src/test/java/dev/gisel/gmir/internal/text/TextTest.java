package dev.gisel.gmir.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.module.Frame;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %0:_(s32) = G_CONSTANT i32 4294967295       | %0:_(s32) = G_CONSTANT i32 -1
            %0:_(s1) = G_CONSTANT i1 1                  | %0:_(s1) = G_CONSTANT i1 true
            %0:_(s32) = G_FCONSTANT float 0.5           | %0:_(s32) = G_FCONSTANT float 5.000000e-01
            %0:_(s32) = G_FCONSTANT float 1234567.0     | %0:_(s32) = G_FCONSTANT float 0x4132D68700000000
            %0:_(s16) = G_FCONSTANT half -2.0           | %0:_(s16) = G_FCONSTANT half 0xHC000
            %0:_(s64) = G_FCONSTANT double 1.0e+100     | %0:_(s64) = G_FCONSTANT double 1.000000e+100
            %9:vgpr_32 = STRICTWQM undef %9, implicit $exec ; old | early-clobber %0:vgpr_32 = STRICT_WQM undef %0, implicit $exec
            S_NOP 0 :: (load (s24) from stack + 4)      | S_NOP 0 :: (load (s24) from stack + 4, align 4, addrspace 5)
            S_NOP 0 :: (store 2, align 2)               | S_NOP 0 :: (store (s16))
            """)
    void printsWhatPeopleTypeAsLlvmDoes(String typed, String printed) {
        assertThat(Mir.instructions(Mir.block(typed))).containsExactly(printed);
    }

    @Test
    void numbersRegistersByDeclarationThenByAppearance() {
        MachineFunction function = Mir.function("gfx900", """
                name: f
                registers:
                  - { id: 7, class: vgpr }
                body: |
                  bb.3:
                    %x:_(s32) = COPY $vgpr0
                    %5:_(s32) = G_ADD %x, %x
                    %7(s32) = COPY %5
                """);
        assertThat(Mir.instructions(function))
                .containsExactly("%x:_(s32) = COPY $vgpr0", "%2:_(s32) = G_ADD %x, %x", "%0:vgpr(s32) = COPY %2(s32)");
    }

    @Test
    void infersSuccessorsThatAreLeftOut() {
        MachineFunction function = Mir.function("gfx900", """
                name: f
                body: |
                  bb.0:
                    %0:_(s1) = G_IMPLICIT_DEF
                    G_BRCOND %0, %bb.2
                  bb.1:
                  bb.2:
                """);
        assertThat(MirPrinter.print(function, false)).contains("successors: %bb.2(0x40000000), %bb.1(0x40000000)");
        assertThat(MirPrinter.print(function, true)).doesNotContain("successors");
    }

    @Test
    void takesAnAccessesAddressSpaceFromTheModule() {
        MachineFunction function = Mir.function("gfx900", """
                --- |
                  define amdgpu_ps void @f(ptr addrspace(3) inreg %p) #0 {
                    %q = getelementptr i8, ptr addrspace(3) %p, i32 4
                    ret void
                  }
                  attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,64" }
                ...
                ---
                name: f
                body: |
                  bb.0:
                    S_NOP 0 :: (load (s32) from %ir.q)
                """);
        assertThat(Mir.instructions(function)).containsExactly("S_NOP 0 :: (load (s32) from %ir.q, addrspace 3)");
        assertThat(function.ir().callingConvention()).isEqualTo("amdgpu_ps");
        assertThat(function.ir().attribute("amdgpu-flat-work-group-size")).isEqualTo("1,64");
    }

    @Test
    void readsBothSpellingsOfVccOnWave32() {
        for (String vcc : List.of("$vcc", "$vcc_lo")) {
            MachineFunction function =
                    Mir.function("gfx1030", "name: f\nbody: |\n  bb.0:\n    S_CBRANCH_VCCZ %bb.0, implicit " + vcc);
            assertThat(Mir.instructions(function)).containsExactly("S_CBRANCH_VCCZ %bb.0, implicit $vcc_lo");
        }
    }

    @Test
    void keepsOtherFieldsAndPrintsChangedOnes() {
        MachineFunction function = Mir.function("gfx900", """
                name: f
                stack:
                - { id: 0, size: 4,
                    alignment: 16 }
                machineFunctionInfo:
                    mode: { ieee: false }  # typed by hand
                """);
        FunctionInfo.of(function).set("ldsSize", Yaml.plain(8));
        assertThat(FunctionInfo.of(function).mode("ieee")).isFalse();
        assertThat(Frame.of(function).object("%stack.0").get("alignment").number(0))
                .isEqualTo(16);
        assertThat(MirPrinter.print(function, false))
                .contains("alignment: 16 }", "  mode:            { ieee: false }\n  ldsSize:         8\n");
    }

    @Test
    void numbersStackObjectsInTheirOrderAndFixedOnesFromTheLast() {
        MachineFunction function = Mir.function("gfx900", """
                name: f
                frameInfo: { stackProtector: '%stack.2' }
                fixedStack:
                  - { id: 0, offset: 8, size: 4 }
                  - { id: 1, offset: 16, size: 4 }
                stack:
                  - { id: 5, size: 4 }
                  - { id: 2, size: 8 }
                body: |
                  bb.0:
                    S_NOP 0, %stack.2, %fixed-stack.0 :: (load (s32) from %fixed-stack.1)
                """);
        assertThat(MirPrinter.print(function, false))
                .containsSubsequence(
                        "stackProtector: '%stack.1'",
                        "id: 0, offset: 16",
                        "id: 1, offset: 8",
                        "id: 1, size: 8",
                        "%stack.1, %fixed-stack.1 :: (load (s32) from %fixed-stack.0");
    }

    @Test
    void refusesAFloatThatItsFormatCannotHold() {
        assertThatThrownBy(() -> Mir.block("%0:_(s32) = G_FCONSTANT float 0.1"))
                .hasMessageContaining("not exactly a float");
    }
}
