package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Instructions on which a rule may fire, as MIR. The last is the one that the legalizer takes up.
 *
 * @param inputs the type of each register that the lines read and do not define, by its name with the sigil
 */
public record Subject(List<String> lines, Map<String, LLT> inputs) {
    private static final Pattern RESULT = Pattern.compile("%[\\w.]+");

    /** Returns the instructions, and the types of their inputs. */
    @Override
    public String toString() {
        return String.join("; ", lines)
                + (inputs.isEmpty()
                        ? ""
                        : " with "
                                + inputs.entrySet().stream()
                                        .map(input -> input.getKey() + "(" + input.getValue() + ")")
                                        .collect(Collectors.joining(", ")));
    }

    /** Returns a function that computes these instructions and nothing else, or null if they are not well formed. */
    @Nullable
    MachineFunction function(Subtarget subtarget) {
        WaveModel model = subtarget.target().part(WaveModel.class);
        StringBuilder text = new StringBuilder("---\nname: subject\nbody: |\n  bb.0:\n");
        inputs.forEach((name, type) ->
                text.append("    ").append(name).append(":_(").append(type).append(") = G_IMPLICIT_DEF\n"));
        lines.forEach(line -> text.append("    ").append(line).append('\n'));
        String last = lines.get(lines.size() - 1);
        List<String> results = RESULT.matcher(last.substring(0, Math.max(0, last.indexOf('='))))
                .results()
                .map(result -> ", implicit " + result.group())
                .toList();
        text.append("    ")
                .append(model.sinkText())
                .append(String.join("", results))
                .append("\n...\n");
        try {
            MachineFunction function = FunctionParser.read(text.toString(), IrFunction.plain("subject"), subtarget);
            Verifier.verify(function);
            // A copy may be narrower than its register here, which the verifier would not allow.
            int dword = 0;
            for (Instr placeholder : function.entry().instrs().subList(0, inputs.size())) {
                Reg physical = model.inputRegister(dword, placeholder.type(0).size());
                dword += physical.size() / Integer.SIZE;
                placeholder.setOpcode(Generic.COPY);
                placeholder.addUse(physical);
            }
            return function;
        } catch (InputError e) {
            return null;
        }
    }
}
