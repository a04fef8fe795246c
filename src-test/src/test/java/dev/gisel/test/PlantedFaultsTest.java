package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row changes the meaning of one function's compiled form, and validation must notice. */
class PlantedFaultsTest {
    private static final String SOURCE = Cli.text("src-test/src/test/resources/faults/subjects.mir");
    private static final Map<String, String> COMPILED = Map.of(
            "legal",
            Cli.output("llc -mcpu=gfx900 -run-pass=legalizer", SOURCE),
            "selected",
            Cli.output("llc -mcpu=gfx900", SOURCE));

    @TempDir
    Path folder;

    private Outcome validate(String compiled, String flags) throws IOException {
        Path other = Files.writeString(folder.resolve("other.mir"), compiled);
        return Cli.run("validate -mcpu=gfx900 " + flags + " --against " + ShellWords.quote(other.toString()), SOURCE);
    }

    @Test
    void withoutAFaultAllAgree() throws IOException {
        for (String compiled : COMPILED.values()) {
            assertThat(validate(compiled, "").stdout()).endsWith("8 agree, 0 differ, 0 undecided\n");
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', textBlock = """
            operands swapped          ; legal    ; sums      ; G_USUBO (%\\d+), (%\\d+)     ; G_USUBO $2, $1
            borrow dropped            ; legal    ; sums      ; G_USUBE (%\\d+, %\\d+), %\\d+ ; G_USUBO $1
            subtract made add         ; legal    ; sums      ; G_USUBE                      ; G_UADDE
            halves swapped            ; legal    ; sums      ; MERGE_VALUES (\\S+), (\\S+)  ; MERGE_VALUES $2, $1
            saturation made unsigned  ; legal    ; sums      ; G_SADDSAT                    ; G_UADDSAT
            saturation dropped        ; legal    ; sums      ; G_SADDSAT                    ; G_ADD
            high product made low     ; legal    ; sums      ; G_SMULH                      ; G_MUL
            result to another register; legal    ; sums      ; \\$vgpr3 = COPY              ; \\$vgpr9 = COPY
            sign extend made zero     ; legal    ; narrow    ; G_SEXT_INREG (%\\d+), 11     ; G_AND $1, %b
            extend from a wrong bit   ; legal    ; narrow    ; G_SEXT_INREG %a, 11          ; G_SEXT_INREG %a, 12
            extend dropped            ; legal    ; narrow    ; G_SEXT_INREG %b, 11          ; COPY %b
            minimum made maximum      ; legal    ; narrow    ; G_SMIN                       ; G_SMAX
            mask one bit too wide     ; legal    ; narrow    ; i32 2047                     ; i32 4095
            constant off by one       ; legal    ; narrow    ; i32 21                       ; i32 20
            zero case lost            ; legal    ; narrow    ; G_UMIN (%\\d+), %\\d+        ; COPY $1
            guard bit misplaced       ; legal    ; narrow    ; i32 2048                     ; i32 4096
            count from the wrong end  ; legal    ; narrow    ; FFBH_U32                     ; FFBL_B32
            or made xor               ; legal    ; narrow    ; G_OR                         ; G_XOR
            false disjoint flag       ; legal    ; narrow    ; G_OR                         ; disjoint G_OR
            bound made inclusive      ; legal    ; scalar    ; intpred\\(ult\\)             ; intpred(ule)
            compare made signed       ; legal    ; scalar    ; intpred\\(ult\\)             ; intpred(slt)
            false exact flag          ; legal    ; scalar    ; G_ASHR                       ; exact G_ASHR
            field made signed         ; legal    ; scalar    ; G_UBFX                       ; G_SBFX
            value made undefined      ; legal    ; scalar    ; G_UBFX .*                    ; G_IMPLICIT_DEF
            compare made unordered    ; legal    ; floats    ; floatpred\\(olt\\)           ; floatpred(ult)
            floor made truncation     ; legal    ; floats    ; G_FFLOOR                     ; G_INTRINSIC_TRUNC
            fused made unfused        ; legal    ; floats    ; G_FMA                        ; G_FMAD
            load extends with zeros   ; legal    ; memory    ; G_SEXTLOAD                   ; G_ZEXTLOAD
            store dropped             ; legal    ; memory    ; G_STORE .*addrspace 3\\)     ; S_NOP 0
            index ignored             ; legal    ; waterfall ; , 0, 0, -1                   ; , 0, 0, 0
            wrong sub-register        ; selected ; sums      ; %b.sub1                      ; %b.sub0
            clamp bit cleared         ; selected ; sums      ; %c, %d, 1                    ; %c, %d, 0
            clamp bit set             ; selected ; sums      ; (V_SUB_CO_U32_e64 \\S+ \\S+) 0 ; $1 1
            product made unsigned     ; selected ; sums      ; MUL_HI_I32                   ; MUL_HI_U32
            width beyond its five bits; selected ; narrow    ; %a, 0, 11                    ; %a, 0, 32
            extract made unsigned     ; selected ; narrow    ; (%r:vgpr_32) = V_BFE_I32     ; $1 = V_BFE_U32
            subtract reversed         ; selected ; narrow    ; V_SUB_U32                    ; V_SUBREV_U32
            shift made logical        ; selected ; scalar    ; S_ASHR_I32                   ; S_LSHR_B32
            width in the wrong bits   ; selected ; scalar    ; S_MOV_B32 16                 ; S_MOV_B32 8
            stale SCC                 ; selected ; scalar    ; (?s)(%\\d+:sreg_32) = COPY \\$scc(.*) ; $1 = S_MOV_B32 1$2
            select arms swapped       ; selected ; scalar    ; %shifted, %field             ; %field, %shifted
            negation lost             ; selected ; floats    ; V_FMA_F32_e64 1              ; V_FMA_F32_e64 0
            stray absolute value      ; selected ; floats    ; V_FLOOR_F32_e64 0            ; V_FLOOR_F32_e64 2
            stray clamp               ; selected ; floats    ; (V_FLOOR_F32_e64 0, %a), 0   ; $1, 1
            conversion made unsigned  ; selected ; floats    ; V_CVT_I32_F32                ; V_CVT_U32_F32
            offset off by one         ; selected ; memory    ; %p, 8                        ; %p, 9
            store too wide            ; selected ; memory    ; DS_WRITE_B16                 ; DS_WRITE_B32
            store too narrow          ; selected ; memory    ; GLOBAL_STORE_DWORD           ; GLOBAL_STORE_SHORT
            wrong memory              ; selected ; memory    ; %q, %byte, 0, 0              ; %q, %byte, 0, 1
            exec restore dropped      ; selected ; waterfall ; \\$exec = S_MOV_B64_term .*  ; S_NOP 0
            loop runs once            ; selected ; waterfall ; SI_WATERFALL_LOOP .*         ; S_BRANCH %bb.3
            lanes not matched         ; selected ; waterfall ; V_CMP_EQ_U32                 ; V_CMP_LE_U32
            index and offset swapped  ; selected ; waterfall ; %index(.*)%offset            ; %offset$1%index
            status is the data        ; selected ; waterfall ; (%status:vgpr_32 = COPY %\\d+).sub1 ; $1.sub0
            whole wave mode dropped   ; selected ; lanes     ; STRICT_WWM                   ; SOFT_WQM
            whole wave made quads     ; selected ; lanes     ; STRICT_WWM                   ; STRICT_WQM
            inactive value wrong      ; selected ; lanes     ; S_MOV_B32 7                  ; S_MOV_B32 6
            wrong lane read           ; selected ; lanes     ; S_MOV_B32 9                  ; S_MOV_B32 10
            join dropped              ; selected ; branches  ; SI_END_CF .*                 ; S_NOP 0
            condition inverted        ; selected ; branches  ; V_CMP_GT_I32                 ; V_CMP_LE_I32
            phi takes the wrong value ; selected ; branches  ; PHI %a                       ; PHI %b
            """)
    void aPlantedFaultIsFound(String kind, String stage, String function, String pattern, String replacement)
            throws IOException {
        String compiled = COMPILED.get(stage);
        int start = compiled.indexOf("name:            " + function);
        String faulty = compiled.substring(0, start) + compiled.substring(start).replaceFirst(pattern, replacement);
        assertThat(faulty).as("the fault is planted").isNotEqualTo(compiled);
        Outcome found = validate(faulty, "--function " + function);
        assertThat(found.stdout()).as(kind + found.stderr()).startsWith(function + ": differs");
        Replay.assertShown(found, SOURCE);
    }
}
