package dev.gisel.gmir.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReleaseFactsTest {
    private static final Target OLDEST = new AmdgpuTarget();
    private static final Target NEWER = OLDEST.in(Release.LLVM_23);

    @Test
    void anOpcodeIsOneObjectWithEachReleasesFacts() {
        Opcode prefetch = Opcodes.get("S_PREFETCH_INST");
        assertThat(NEWER.opcode("S_PREFETCH_INST")).isSameAs(OLDEST.opcode("S_PREFETCH_INST"));
        assertThat(prefetch.info(Release.LLVM_22).indexOf("cpol")).isNegative();
        assertThat(prefetch.info(Release.LLVM_23).indexOf("cpol")).isPositive();
    }

    @Test
    void aReleaseKnowsOnlyItsOwnNames() {
        assertThat(NEWER.opcode("ASYNCMARK")).isNotNull();
        assertThat(OLDEST.opcode("ASYNCMARK")).isNull();
        assertThat(OLDEST.opcode("TENSOR_LOAD_TO_LDS_D2")).isNotNull();
        assertThat(NEWER.opcode("TENSOR_LOAD_TO_LDS_D2")).isNull();
        assertThat(NEWER.intrinsic("llvm.amdgcn.asyncmark")).isNotNull();
        assertThat(OLDEST.intrinsic("llvm.amdgcn.asyncmark")).isNull();
        assertThat(NEWER.names(Target.Vocabulary.PROCESSORS))
                .contains("gfx1170")
                .containsAll(OLDEST.names(Target.Vocabulary.PROCESSORS));
    }

    /** Passes ask for these without naming a release. */
    @ParameterizedTest
    @EnumSource(Release.class)
    void whatIsTakenFromTheOldestReleaseHoldsInAll(Release release) {
        Target target = OLDEST.in(release);
        for (String name : target.names(Target.Vocabulary.OPCODES)) {
            Opcode opcode = Opcodes.get(name);
            assertThat(opcode.info(release).kinds())
                    .as(name)
                    .isEqualTo(opcode.info().kinds());
        }
        for (Generic opcode : Generic.values()) {
            if (opcode.name().startsWith("G_")) {
                assertThat(opcode.info(release))
                        .as(opcode.name())
                        .usingRecursiveComparison()
                        .isEqualTo(opcode.info());
            }
        }
        for (String name : target.names(Target.Vocabulary.INTRINSICS)) {
            Intrinsic intrinsic = target.intrinsic(name);
            String traits = intrinsic.signature(release).traits();
            assertThat(intrinsic.isConvergent()).as(name).isEqualTo(traits.contains("c"));
            assertThat(intrinsic.accessesMemory()).as(name).isEqualTo(traits.contains("r") || traits.contains("w"));
        }
        assertThat(Registers.listed(release, "numbered-registers"))
                .isEqualTo(Registers.listed(Release.DEFAULT, "numbered-registers"));
    }
}
