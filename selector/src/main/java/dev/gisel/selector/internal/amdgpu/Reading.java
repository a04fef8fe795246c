package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How an instruction takes its sources: what it folds into their modifiers. A rule names it after a dot. */
public enum Reading {
    PLAIN(""),
    /** Negations and absolute values of floats; in a packed operation, negations and the choice of halves. */
    MODIFIERS("mods"),
    /** The same for the first source alone. */
    FIRST_MODIFIERS("mods0"),
    /** Only what changes the sign bit and nothing else, for an operation that passes bits through. */
    SIGNS("signs"),
    /** No modifiers, and a scalar source is copied to a vector register. */
    VECTORS("vgprs");

    private final String option;

    Reading(String option) {
        this.option = option;
    }

    static @Nullable Reading named(String option) {
        for (Reading reading : values()) {
            if (reading != PLAIN && reading.option.equals(option)) {
                return reading;
            }
        }
        return null;
    }

    static String names() {
        return Arrays.stream(values()).skip(1).map(each -> ", ." + each.option).collect(Collectors.joining());
    }

    /** Sets {@code src0}, {@code src1} and so on. */
    public Draft fill(Draft draft, List<Operand> sources) {
        String name = draft.opcode().name();
        boolean isPacked = name.startsWith("V_PK_") || (name.startsWith("V_DOT") && draft.has("op_sel_hi"));
        Source previous = null;
        for (int n = 0; n < sources.size(); n++) {
            Operand operand = sources.get(n);
            if (!operand.isReg()) {
                draft.set(n < Source.NAMES.size() ? Source.NAMES.get(n) : "src" + n, operand);
            } else if (!isPacked) {
                read(draft, operand.reg(), n).into(draft, n);
            } else {
                // A packed source that stands twice is copied from its scalar once.
                previous =
                        previous != null && operand == sources.get(n - 1) ? previous : readPacked(draft, operand.reg());
                previous.into(draft, n);
            }
        }
        return draft;
    }

    private Source readPacked(Draft draft, Reg reg) {
        boolean isFloat = draft.opcode().name().contains("F16")
                || draft.opcode().name().contains("F32")
                || draft.opcode().name().contains("F64");
        Source source = this != MODIFIERS
                ? read(draft, reg, 0)
                        .with(draft.has("src0_modifiers") && draft.has("op_sel_hi") ? Source.HIGH_FROM_HIGH : 0)
                : draft.opcode().name().startsWith("V_DOT")
                        ? Source.ofDotProduct(reg, Gpu.of(draft.writer().root()), isFloat)
                        : Source.ofPacked(reg, isFloat);
        return Source.plain(source.read(draft.writer())).with(source.modifiers());
    }

    private Source read(Draft draft, Reg reg, int n) {
        if (this == VECTORS && Banks.of(reg) != Banks.VGPR) {
            InstrWriter out = draft.writer();
            return Source.plain(out.derived(Generic.COPY)
                    .def(Classes.VGPR_32)
                    .use(out.constrain(reg))
                    .result());
        }
        if (this == PLAIN
                || this == VECTORS
                || n >= Source.MODIFIER_NAMES.size()
                || !draft.has(Source.MODIFIER_NAMES.get(n))) {
            return Source.plain(reg);
        }
        return this == SIGNS
                ? Source.ofFloatBits(reg)
                : this == MODIFIERS || n == 0 ? Source.ofFloat(reg) : Source.plain(reg);
    }
}
