package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import java.util.List;

/** Sub-dword addressing: an instruction reads and writes a byte or a half of its registers. */
final class Sdwa {
    private static final int FIRST_HALF = 4;
    private static final int WHOLE = 6;
    private static final int SIGN_EXTEND = 1 << 4;

    private static final List<String> SELECTORS = List.of("src0_sel", "src1_sel", "src2_sel");

    private Sdwa() {}

    private static int width(long selector) {
        return selector < FIRST_HALF ? 8 : selector < WHOLE ? 16 : 32;
    }

    private static int offset(long selector) {
        return selector < WHOLE ? (int) (selector % FIRST_HALF) * width(selector) : 0;
    }

    static boolean selectsIn(Instr instr, int position) {
        return instr.operand(SELECTORS.get(position)) != null;
    }

    /** Returns the chosen part of a source, extended to a dword. */
    static Value source(Lane lane, int position) {
        long selector = Sources.immediate(lane, SELECTORS.get(position), 7);
        return Operands.named(lane, "src" + position, 32)
                .extract(offset(selector), width(selector))
                .resize(Operands.hasModifier(lane, position, SIGN_EXTEND), 32);
    }

    /** Returns the dword with a result in its chosen part. The rest is cleared, extends the sign, or stays. */
    static Value placed(Lane lane, Value result) {
        long selector = Sources.immediate(lane, "dst_sel", 7);
        long unused = Sources.immediate(lane, "dst_unused", 3);
        Value part = result.zext(width(selector));
        if (unused < 2) {
            return part.resize(unused == 1, 32).shl(Value.of(8, offset(selector)));
        }
        Instr instr = lane.instr();
        Operand old = instr.operands().stream()
                .filter(operand -> operand.isUse() && operand.isImplicit() && operand.tiedDef() == 0)
                .findFirst()
                .orElse(instr.operand(0));
        return Sources.read(lane, old, 32).with(offset(selector), part);
    }
}
