package dev.gisel.legalizer.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** What the buffer intrinsics share. */
final class Buffers {
    private static final List<String> ADDRESSINGS = List.of("raw.", "raw.ptr.", "struct.", "struct.ptr.");

    private Buffers() {}

    /** Returns the full names of operations such as {@code buffer.load}, in each way of addressing. */
    static String[] names(String... operations) {
        List<String> names = new ArrayList<>();
        for (String operation : operations) {
            for (String addressing : ADDRESSINGS) {
                names.add(Intrinsics.PREFIX + addressing + operation);
            }
        }
        return names.toArray(new String[0]);
    }

    static LLT memoryOf(Instr call, LLT value) {
        Refusal.unless(!call.memOperands().isEmpty(), "it has no memory operand");
        return call.memOperand().type().isValid() ? call.memOperand().type() : value;
    }

    /** Refuses a value that no buffer instruction moves: selection would take the nearest one. */
    static void requireNative(Rewriter b, LLT type, boolean format, String kind) {
        int bits = type.size();
        boolean fits = (format && type.elementSize() == 16)
                ? type.count() <= 4
                : bits <= 128 && (bits % 32 == 0 || bits == 16 || bits <= 8);
        if (!fits && b.corrects(Correction.BUFFER_WIDTH)) {
            throw new Refusal("no buffer " + kind + " moves a value of type " + type);
        }
    }
}
