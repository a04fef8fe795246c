package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.List;

/** Reads types that stand by themselves, outside any MIR. */
public final class TypeText {
    private TypeText() {}

    /** Returns the types in a list parted by commas or blanks, as a function would read them. Throws {@link InputError}. */
    public static List<LLT> parse(String list, MachineFunction function) {
        Cursor in = new Cursor(new SourceLine(1, list));
        List<LLT> types = new ArrayList<>();
        try {
            while (!in.atEnd()) {
                types.add(new Scope(function).type(in));
                in.accept(',');
            }
        } catch (InputError e) {
            throw new InputError(SourceLine.NONE, e.getMessage() + " in '" + list + "'", e.hint());
        }
        return types;
    }
}
