package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls, inline assembly, traps, globals and flat addresses in {@code validate}, on MIR alone. */
class EventsTest {
    private static final String SOURCE = """
            --- |
              target triple = "amdgcn-amd-amdhsa"
              @table = addrspace(4) constant { i8, [2 x float] } { i8 -1, [2 x float] [float 1.5, float 0x4000000000000000] }
              declare void @one()
              declare void @other()
              define void @f() { ret void }
            ...
            ---
            name: f
            stack:
              - { id: 0, size: 8, alignment: 4 }
            body: |
              bb.0:
                %x:_(s32) = COPY $vgpr0
                %p:_(p1) = COPY $vgpr2_vgpr3
                %slot:_(p5) = G_FRAME_INDEX %stack.0
                %flat:_(p0) = G_ADDRSPACE_CAST %slot
                %callee:_(p0) = G_GLOBAL_VALUE @one
                G_STORE %x, %flat :: (store (s32))
                ; before
                $vgpr0 = COPY %x
                $sgpr30_sgpr31 = G_SI_CALL %callee, @one, csr_amdgpu, implicit $vgpr0, implicit-def $vgpr0
                %y:_(s32) = COPY $vgpr0
                %z:_(s32) = G_LOAD %slot :: (load (s32), addrspace 5)
                G_STORE %x, %p :: (store (s32), addrspace 1)
                G_STORE %y, %slot :: (store (s32), addrspace 5)
                $vgpr1 = COPY %z
                INLINEASM &"use $0", 1, 9, $vgpr1
                %table:_(p4) = G_GLOBAL_VALUE @table
                %all:_(<3 x s32>) = G_LOAD %table :: (load (<3 x s32>), align 4, addrspace 4)
                $vgpr4_vgpr5_vgpr6 = COPY %all
                SI_RETURN implicit $vgpr4_vgpr5_vgpr6
            ...
            """;

    @TempDir
    Path folder;

    @Test
    void aRunShowsEventsTablesAndWhatAFlatStoreLeftOnTheStack() {
        assertThat(Cli.output(
                        "run -mcpu=gfx900 --wave 0 --opaque-calls --set vgpr0=7 --print vgpr1 vgpr4 vgpr5 vgpr6 event:2",
                        SOURCE))
                .matches(
                        "vgpr1 = 0x7\nvgpr4 = 0xff\nvgpr5 = 0x3fc00000\nvgpr6 = 0x40000000\nevent:2 = asm-\\w+\\(0x7\\)\n");
    }

    @Test
    void messagesAndClocksAreFollowedThroughSelection() throws IOException {
        String source = """
        ---
        name: f
        body: |
          bb.0:
            %data:_(s32) = COPY $sgpr4
            G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.s.sendmsg), 1, %data
            G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.s.sleep), 2
            %time:_(s64) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.s.memtime)
            $vgpr0_vgpr1 = COPY %time
        ...
        """;
        assertThat(Cli.output("validate -mcpu=gfx900 --inputs 4", source)).startsWith("f: agrees");
        Path other = Files.writeString(
                folder.resolve("other.mir"),
                Cli.output("llc -mcpu=gfx900", source).replace("S_SENDMSG 1", "S_SENDMSG 2"));
        assertThat(Cli.run("validate -mcpu=gfx900 --against " + other, source).stdout())
                .contains("expected: event:1");
    }

    @Test
    void aTrapDoesNotMakeAnInputCountThatStraysIntoAnAddedObject() throws IOException {
        String source = """
        ---
        name: f
        stack:
          - { id: 0, size: 4, alignment: 4 }
        body: |
          bb.0:
            %x:_(s32) = COPY $vgpr0
            %slot:_(p5) = G_FRAME_INDEX %stack.0
            %four:_(s32) = G_CONSTANT i32 4
            %beyond:_(p5) = G_PTR_ADD %slot, %four
            G_STORE %x, %beyond :: (store (s32), addrspace 5)
            G_TRAP
        ...
        """;
        Path other = Files.writeString(
                folder.resolve("other.mir"),
                source.replace("body:", "  - { id: 1, size: 64, alignment: 4 }\nbody:")
                        .replace("G_TRAP", "SI_RETURN"));

        Outcome run = Cli.run("validate -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 --inputs 4 --against " + other, source);

        assertThat(run.stdout()).contains("no defined result to compare");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void aWidenedLoadIsNoChangeOfPolicyButALostPolicyIs() throws IOException {
        String source = """
        ---
        name: f
        body: |
          bb.0:
            %p:vreg_64 = COPY $vgpr0_vgpr1
            %first:vgpr_32 = GLOBAL_LOAD_UBYTE %p, 0, 0, implicit $exec
            %second:vgpr_32 = GLOBAL_LOAD_UBYTE %p, 1, 1, implicit $exec
            $vgpr0 = COPY %second
            SI_RETURN implicit $vgpr0
        ...
        """;
        Path widened = Files.writeString(folder.resolve("widened.mir"), source.replace("UBYTE %p, 0", "USHORT %p, 0"));
        Path lost = Files.writeString(folder.resolve("lost.mir"), source.replace("1, 1,", "1, 0,"));

        assertThat(Cli.run("validate -mcpu=gfx900 --inputs 4 --against " + widened, source)
                        .stdout())
                .contains("undecided: a byte is also loaded");
        assertThat(Cli.run("validate -mcpu=gfx900 --inputs 4 --against " + lost, source)
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aRunDoesNotMakeUpACallee() {
        Outcome run = Cli.run("run -mcpu=gfx900 --wave 0", SOURCE);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.stderr()).contains("the callee is not in this file");
    }

    @Test
    void aFolderEndsWithTheReasonsForUndecided() throws IOException {
        String unknown = SOURCE.replace("; before", "%pc:_(s64) = G_INTRINSIC intrinsic(@llvm.amdgcn.s.getpc)");
        Files.writeString(folder.resolve("a.mir"), SOURCE);
        Files.writeString(folder.resolve("b.mir"), unknown);
        Files.writeString(folder.resolve("c.mir"), unknown);
        Outcome run = Cli.run("validate -mcpu=gfx900 --inputs 4 " + folder, "");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.stdout())
                .startsWith("[1/3] ")
                .endsWith("     2  llvm.amdgcn.s.getpc is not modelled\n1 agree, 0 differ, 2 undecided\n");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nothing                   | ; before               | ; same                                                       | f: agrees
            another callee            | VALUE @one             | VALUE @other                                                 | expected: event:1
            another argument          | \\$vgpr0 = COPY %x     | \\$vgpr0 = COPY \\$vgpr2                                     | expected: event:1
            other assembly            | use                    | abuse                                                        | expected: event:2
            assembly dropped          | INLINEASM.*            | ; none                                                       | expected: event:2
            result ignored            | G_STORE %y             | G_STORE %x                                                   | expected: stored:private
            store made before a call  | (?s); before(.*)(G_STORE %x, %p.*?1\\)) | $2$1                                        | expected: stored:global
            load made before a call   | (?s); before(.*)(%z:_.*?5\\))           | $2$1                                        | a load has moved past a call
            flat address of LDS       | %flat:_.*              | %l:_(p3) = G_INTTOPTR %x~%flat:_(p0) = G_ADDRSPACE_CAST %l   | f: differs
            a trap                    | ; before               | G_TRAP                                                       | f: differs
            """)
    void validationNotices(String change, String pattern, String replacement, String expected) throws IOException {
        String changed = SOURCE.replaceFirst(pattern, replacement.replace("~", "\n    "));
        assertThat(changed).as(change).isNotEqualTo(SOURCE);
        Path other = Files.writeString(folder.resolve("other.mir"), changed);
        assertThat(Cli.run("validate -mcpu=gfx900 --inputs 4 --against " + other, SOURCE)
                        .stdout())
                .contains(expected);
    }
}
