package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Legal instructions that fit no register or instruction are selected all the same, and keep their meaning. */
class OddSelectionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900  | s64 | %r:_(s64) = G_EXTRACT %x, 11
            gfx900  | s32 | %h:_(s16) = G_EXTRACT %x, 80; %r:_(s32) = G_ZEXT %h
            gfx900  | s96 | %h:_(s16) = G_TRUNC %y; %r:_(s96) = G_INSERT %x, %h, 24
            gfx900  | s96 | %r:_(s96) = G_INSERT %x, %y, 48
            gfx900  | s96 | %w:_(s288) = G_ZEXT %y; %n:_(s288) = G_BITREVERSE %w; %r:_(s96) = G_EXTRACT %n, 192
            gfx900  | s96 | %h:_(s48) = G_TRUNC %x; %r:_(s96) = G_INSERT %x, %h, 40
            gfx1100 | s64 | %h:_(s16) = G_TRUNC %y; %l:_(s16) = G_TRUNC %x; %r:_(s64) = G_MERGE_VALUES %h, %l, %l, %h
            gfx600  | s32 | %p:_(s64) = G_TRUNC %x; %r:_(s32) = G_CTLZ %p
            """)
    void keepsItsMeaning(String gpu, String type, String lines) {
        String result = Map.of("s32", "$vgpr0", "s64", "$vgpr0_vgpr1", "s96", "$vgpr0_vgpr1_vgpr2")
                .get(type);
        for (String file : List.of("sgpr", "vgpr")) {
            String body = "%x:_(s96) = COPY $R0_R1_R2; %y:_(s32) = COPY $R4; ".replace("R", file) + lines + "; "
                    + result + " = COPY %r";
            String mir = "---\nname: f\nbody: |\n  bb.0:\n    " + body.replace("; ", "\n    ") + "\n...\n";
            assertThat(Cli.output("validate -verify-machineinstrs --inputs 4 -mcpu=" + gpu, mir))
                    .contains("f: agrees");
        }
    }
}
