package dev.gisel.rewrite.internal.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.text.MirReader;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.Stage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FixedPointTest {
    private static final Target TARGET = new AmdgpuTarget().in(Release.LLVM_23);
    private static final BuiltInRules RULES = new BuiltInRules(FixedPointTest.class, TARGET, "engine.rules");

    private static String rewritten(Stage stage, String body) throws IOException {
        MirReader reader =
                new MirReader(new BufferedReader(new StringReader("name: f\nbody: |\n  bb.0:\n" + body.indent(4))));
        FunctionParser parser = new FunctionParser(reader.next());
        MachineFunction function =
                parser.parse(parser.irFunction(reader.module()), TARGET.subtarget("amdgcn", "gfx900", ""));
        RuleIndex rules = new RuleIndex(
                stage,
                PassOptions.DEFAULT,
                new RuleShelf((opcode, intrinsic) -> RULES.rulesFor(stage, opcode, intrinsic)));
        new FixedPoint(new Builder(function), rules, PassContext.DEFAULT).run();
        Verifier.verify(function);
        return function.entry().instrs().stream().map(Instr::toString).collect(Collectors.joining("\n"));
    }

    private static String withConstant(String constant, String operation) throws IOException {
        return rewritten(
                Stage.PRE_COMBINER,
                "%x:_(i32) = COPY $vgpr0\n%c:_(i32) = G_CONSTANT i32 " + constant + "\n%r:_(i32) = " + operation
                        + "\n$vgpr0 = COPY %r");
    }

    @Test
    void triesCommutativeOperandsBothWaysAndNoOthers() throws IOException {
        assertThat(withConstant("0", "G_ADD %c, %x")).isEqualTo("%x:_(i32) = COPY $vgpr0\n$vgpr0 = COPY %x(i32)");
        assertThat(withConstant("1", "G_MUL %x, %c")).doesNotContain("G_MUL");
        assertThat(withConstant("1", "G_ADD %x, %c")).contains("G_ADD");
        assertThat(withConstant("0", "G_SUB %c, %x")).contains("G_SUB");
    }

    @Test
    void swapsThePredicateWithTheOperands() throws IOException {
        assertThat(withConstant("0", "G_ICMP intpred(ugt), %c, %x")).doesNotContain("G_ICMP");
        assertThat(withConstant("0", "G_ICMP intpred(ult), %c, %x")).contains("G_ICMP");
    }

    @Test
    void takesOnlyASplatForAConstant() throws IOException {
        String body = """
                %x:_(<2 x i16>) = COPY $vgpr0
                %a:_(i16) = G_CONSTANT i16 -1
                %b:_(i16) = G_CONSTANT i16 OTHER
                %c:_(<2 x i16>) = G_BUILD_VECTOR %a, %b
                %r:_(<2 x i16>) = G_AND %x, %c
                $vgpr0 = COPY %r
                """;
        assertThat(rewritten(Stage.PRE_COMBINER, body.replace("OTHER", "-1"))).doesNotContain("G_");
        assertThat(rewritten(Stage.PRE_COMBINER, body.replace("OTHER", "7"))).contains("G_AND");
    }

    @Test
    void looksThroughCopiesOnlyWhereThereAreBanks() throws IOException {
        String body = """
                %x:vgpr(i32) = COPY $vgpr0
                %s:sgpr(i32) = G_CONSTANT i32 0
                %c:vgpr(i32) = COPY %s
                %r:vgpr(i32) = G_ADD %x, %c
                $vgpr0 = COPY %r
                """;
        assertThat(rewritten(Stage.BANK_COMBINER, body)).doesNotContain("G_");
        assertThat(rewritten(Stage.PRE_COMBINER, body)).contains("G_ADD");
    }

    @Test
    void triesARuleAgainOnceAValueHasOneReader() throws IOException {
        assertThat(rewritten(Stage.PRE_COMBINER, """
                %x:_(i32) = COPY $vgpr0
                %y:_(i32) = COPY $vgpr1
                %c:_(i1) = G_ICMP intpred(slt), %x, %y
                %true:_(i1) = G_CONSTANT i1 true
                %r:_(i1) = G_XOR %c, %true
                %no:_(i1) = G_CONSTANT i1 false
                %never:_(i1) = G_ICMP intpred(ult), %c, %no
                S_ENDPGM 0, implicit %r, implicit %never
                """))
                .contains("%r:_(i1) = G_ICMP intpred(sge), %x(i32), %y")
                .doesNotContain("slt");
    }

    @Test
    void asksForFactsAndPassesOnFlags() throws IOException {
        String body = """
                %x:_(i32) = COPY $vgpr0
                %c:_(i32) = G_CONSTANT i32 MASK
                %m:_(i32) = G_AND %x, %c
                %r:_(i32) = exact G_ASHR %m, %x
                $vgpr0 = COPY %r
                """;
        assertThat(rewritten(Stage.PRE_COMBINER, body.replace("MASK", "255"))).contains("exact G_LSHR");
        assertThat(rewritten(Stage.PRE_COMBINER, body.replace("MASK", "-2"))).contains("G_ASHR");
    }

    @Test
    void leavesBfloatArithmeticToRulesThatAskForIt() throws IOException {
        String body = """
                %x:_(TYPE) = G_IMPLICIT_DEF
                %c:_(TYPE) = G_FCONSTANT FORMAT 2.0
                %r:_(TYPE) = G_FMUL %x, %c
                S_ENDPGM 0, implicit %r
                """;
        assertThat(rewritten(Stage.PRE_COMBINER, body.replace("TYPE", "f16").replace("FORMAT", "half")))
                .contains("%r:_(f16) = G_FADD %x, %x");
        assertThat(rewritten(Stage.PRE_COMBINER, body.replace("TYPE", "bf16").replace("FORMAT", "bfloat")))
                .contains("G_FMUL");
    }

    @Test
    void splitsAStore() throws IOException {
        assertThat(rewritten(Stage.POST_COMBINER, """
                %p:_(p1) = COPY $vgpr0_vgpr1
                %x:_(i64) = COPY $vgpr2_vgpr3
                G_STORE %x, %p :: (store (i64), addrspace 1)
                """))
                .contains("(store (i32), align 8, addrspace 1)", "(store (i32) into unknown-address + 4, addrspace 1)");
    }

    @Test
    void namesACycle() {
        assertThatThrownBy(() -> rewritten(
                        Stage.POST_COMBINER, "%x:_(i32) = COPY $vgpr0\n%r:_(i32) = G_SMAX %x, %x\n$vgpr0 = COPY %r"))
                .isInstanceOf(PassFailure.class)
                .hasMessageContainingAll("cycle", "'there' (engine.rules:", "'back'");
    }
}
