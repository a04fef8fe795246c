package dev.gisel.legalizer.internal.amdgpu;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.text.MirPrinter;
import dev.gisel.gmir.internal.text.MirReader;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.legalizer.internal.LegalizerPass;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** A few instructions to legalize, in a function that has some values ready. */
record Snippet(String triple, String gpu, String module, String heading, String instrs) {
    private static final String INPUTS = """
            %rsrc:_(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
            %image:_(<8 x s32>) = COPY $sgpr16_sgpr17_sgpr18_sgpr19_sgpr20_sgpr21_sgpr22_sgpr23
            %global:_(p1) = COPY $vgpr0_vgpr1
            %x:_(s32) = COPY $vgpr2
            %y:_(s32) = COPY $vgpr3
            %zero:_(s32) = G_CONSTANT i32 0
            """;

    static Snippet on(String gpu, String instrs) {
        return new Snippet("amdgcn-amd-amdhsa", gpu, "define void @f() { ret void }", "", instrs);
    }

    static String call(String intrinsic) {
        return "G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn." + intrinsic + ")";
    }

    Snippet under(String system) {
        return new Snippet("amdgcn-amd-" + system, gpu, module, heading, instrs);
    }

    /** Sets the IR module, which must define {@code f}. */
    Snippet inModule(String ir) {
        return new Snippet(triple, gpu, ir, heading, instrs);
    }

    Snippet withHeading(String fields) {
        return new Snippet(triple, gpu, module, fields, instrs);
    }

    String mir() {
        return "--- |\n" + module.indent(2) + "...\n---\nname: f\n" + heading + "body: |\n  bb.0:\n"
                + (INPUTS + instrs).indent(4) + "...\n";
    }

    String legalized() {
        return legalize(triple, gpu, mir());
    }

    static String legalize(String triple, String gpu, String mir) {
        try {
            MirReader reader = new MirReader(new BufferedReader(new StringReader(mir)));
            Target target = Target.all().iterator().next();
            Pass pass = new LegalizerPass();
            IrModule module = pass.prepare(reader.module(), target);
            FunctionParser parser = new FunctionParser(Objects.requireNonNull(reader.next()));
            MachineFunction function = parser.parse(parser.irFunction(module), target.subtarget(triple, gpu, ""));
            Verifier.verify(function);
            pass.run(function, PassContext.DEFAULT);
            Verifier.verify(function);
            StringBuilder out = new StringBuilder();
            MirPrinter.print(module, out);
            return out + MirPrinter.print(function, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
        return assertThrows(InputError.class, this::legalized)
                .toDiagnostic(Diagnostic.Severity.ERROR, "f.mir")
                .render();
    }
}
