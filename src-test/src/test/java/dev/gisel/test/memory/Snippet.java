package dev.gisel.test.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import java.util.List;

/** A few instructions to legalize, in a function that has some values ready. */
record Snippet(Gisel gisel, String module, String heading, String instrs) {
    private static final String INPUTS = """
            %rsrc:_(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
            %image:_(<8 x s32>) = COPY $sgpr16_sgpr17_sgpr18_sgpr19_sgpr20_sgpr21_sgpr22_sgpr23
            %global:_(p1) = COPY $vgpr0_vgpr1
            %x:_(s32) = COPY $vgpr2
            %y:_(s32) = COPY $vgpr3
            %zero:_(s32) = G_CONSTANT i32 0
            """;

    static Snippet on(String gpu, String instrs) {
        return new Snippet(
                Gisel.forGpu(gpu)
                        .withTriple("amdgcn-amd-amdhsa")
                        .withPasses("legalizer")
                        .verifying(),
                "define void @f() { ret void }",
                "",
                instrs);
    }

    static String call(String intrinsic) {
        return "G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn." + intrinsic + ")";
    }

    Snippet under(String system) {
        return new Snippet(gisel.withTriple("amdgcn-amd-" + system), module, heading, instrs);
    }

    Snippet throughSelection() {
        return new Snippet(
                gisel.withPasses("legalizer", "regbankselect", "instruction-select"), module, heading, instrs);
    }

    /** Sets the IR module, which must define {@code f}. */
    Snippet inModule(String ir) {
        return new Snippet(gisel, ir, heading, instrs);
    }

    Snippet withHeading(String fields) {
        return new Snippet(gisel, module, fields, instrs);
    }

    String mir() {
        return "--- |\n" + module.indent(2) + "...\n---\nname: f\n" + heading + "body: |\n  bb.0:\n"
                + (INPUTS + instrs).indent(4) + "...\n";
    }

    String legalized() {
        var result = gisel.run(mir());
        assertThat(result.isRight()).as(result::toString).isTrue();
        return result.get().mir();
    }

    /** Returns the legalized instructions that contain a text. */
    List<String> linesWith(String text) {
        return legalized()
                .lines()
                .map(String::strip)
                .filter(line -> line.contains(text))
                .toList();
    }

    String refusal() {
        var result = gisel.run(mir());
        assertThat(result.isLeft()).as(result::toString).isTrue();
        return result.getLeft().getLast().toString();
    }
}
