package dev.gisel.semantics.internal.reduce;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.text.MirPrinter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A MIR file with one function, as text.
 *
 * @param module the lines of its IR module, if it has one
 * @param function the function's document, with both its markers
 */
public record FunctionFile(List<String> module, String function) {
    private static final Pattern IMPLIED =
            Pattern.compile("^(?:registers:|noPhis:|noVRegs:|isSSA: +true).*\n(?: .*\n)*", Pattern.MULTILINE);

    /**
     * Returns a file for each function of one, by name.
     *
     * @throws InputError if it is not valid
     */
    public static Map<String, FunctionFile> allIn(String mir, Settings settings) {
        Map<String, FunctionFile> files = new LinkedHashMap<>();
        FunctionsOf.text(mir, settings)
                .forEach((name, function) -> files.put(
                        name, new FunctionFile(function.ir().module().lines(), MirPrinter.print(function, true))));
        return files;
    }

    /** Leaves out the fields that the body implies. Read again, the registers are numbered without gaps. */
    FunctionFile with(MachineFunction changed) {
        return new FunctionFile(
                module, IMPLIED.matcher(MirPrinter.print(changed, true)).replaceAll(""));
    }

    public String text() {
        return module.isEmpty() ? function : "--- |\n  " + String.join("\n  ", module) + "\n...\n" + function;
    }
}
