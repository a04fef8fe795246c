package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that LLVM gets wrong, or that uses a freedom of LangRef, keeps its meaning through gisel's passes. */
class ValidatedPassesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            G_SHL          | <2 x s16> | sgpr | -mcpu=gfx900
            G_SHL          | <2 x s16> | sgpr | -mcpu=gfx1030 -new-reg-bank-select
            G_FMINNUM_IEEE | <2 x s16> | vgpr | -mcpu=tahiti
            G_FMAXNUM_IEEE | <2 x s16> | vgpr | -mcpu=hawaii
            """)
    void aBinaryOperationAgrees(String opcode, String type, String bank, String flags) {
        String mir = """
                name: f
                body: |
                  bb.0:
                    %%x:_(%2$s) = COPY $%3$s0
                    %%y:_(%2$s) = COPY $%3$s1
                    %%r:_(%2$s) = %1$s %%x, %%y
                    $vgpr0 = COPY %%r
                """.formatted(opcode, type, bank);

        assertThat(Cli.output("validate --inputs 256 " + flags, mir)).contains("f: agrees");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            %x:_(s32) = COPY $sgpr0
            %width:_(s32) = COPY $sgpr1
            %zero:_(s32) = G_CONSTANT i32 0
            %r:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.ubfe), %x, %zero, %width
            $vgpr0 = COPY %r
            """, """
            %x:_(s64) = COPY $vgpr0_vgpr1
            %r:_(s64) = G_FCEIL %x
            $vgpr0_vgpr1 = COPY %r
            """, """
            %x:_(<2 x s16>) = COPY $vgpr0
            %amounts:_(<2 x s16>) = COPY $vgpr1
            %shifted:_(<2 x s16>) = G_LSHR %x, %amounts
            %r:_(s32) = G_BITCAST %shifted
            $vgpr0 = COPY %r
            """, """
            %to:_(p1) = COPY $vgpr0_vgpr1
            %from:_(p1) = COPY $vgpr2_vgpr3
            %size:_(s64) = G_CONSTANT i64 4
            G_MEMCPY_INLINE %to, %from, %size :: (store (s8), addrspace 1), (load (s8), addrspace 1)
            """})
    void aBlockAgrees(String block) {
        String mir = "name: f\nbody: |\n  bb.0:\n" + block.indent(4);

        assertThat(Cli.output("validate -mcpu=tahiti", mir)).contains("f: agrees");
    }

    @Test
    void eachLaneKeepsTheScalarOfItsOwnSide() {
        String mir = """
                name: f
                body: |
                  bb.0:
                    successors: %bb.1, %bb.2
                    %x:_(s32) = COPY $vgpr0
                    %zero:_(s32) = G_CONSTANT i32 0
                    %isZero:_(s1) = G_ICMP intpred(eq), %x, %zero
                    %taken:_(s1), %saved:_(s64) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %isZero
                    G_BRCOND %taken, %bb.1
                    G_BR %bb.2
                  bb.1:
                    %seven:_(s32) = G_CONSTANT i32 7
                  bb.2:
                    %r:_(s32) = G_PHI %zero, %bb.0, %seven, %bb.1
                    G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %saved
                    $vgpr0 = COPY %r
                """;

        assertThat(Cli.output(
                        "run -mcpu=gfx900 --set exec=3 --set vgpr0=0,1 --print vgpr0",
                        Cli.output("llc -mcpu=gfx900", mir)))
                .startsWith("vgpr0 = 0x7 0x0 -");
    }
}
