package dev.gisel.selector.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the modifiers of a packed operation's source, by following each of its halves back to where it came from. */
final class PackedSources {
    private static final int MAX_STEPS = 4;
    private static final int NEG_BOTH = Source.NEG | Source.NEG_HIGH;

    private enum Part {
        WHOLE,
        LOW,
        HIGH
    }

    /** One element of a pair, as a part of a register. */
    private record Element(Reg reg, Part part, boolean negated) {}

    private PackedSources() {}

    /** The modifiers that negate are for floats alone. */
    static Source fold(Reg original, boolean mayChooseHalves, boolean isFloat) {
        Source folded = follow(original, mayChooseHalves, foldsNegation(original));
        Instr def = original.def();
        return isFloat
                        || def == null
                        || (folded.modifiers() & NEG_BOTH) == 0
                        || !def.function().corrects(Correction.NEGATED_INTEGERS)
                ? folded
                : follow(original, mayChooseHalves, false);
    }

    private static Source follow(Reg original, boolean mayChooseHalves, boolean foldsNegation) {
        if (original.type().count() != 2) {
            return new Source(original, original, Source.HIGH_FROM_HIGH);
        }
        Reg reg = original;
        int negations = 0;
        Reg nearestVector = original;
        for (int step = 0; step < MAX_STEPS; step++) {
            Instr def = reg.def();
            int flipped = def != null && def.is(G_FNEG) && foldsNegation ? signsFlipped(def.type(0)) : 0;
            if (def == null || (flipped == 0 && !keepsBits(def))) {
                break;
            }
            negations ^= flipped;
            reg = def.reg(1);
            nearestVector = (flipped != 0 || Banks.of(reg) == Banks.VGPR) ? reg : nearestVector;
        }
        Instr pair = reg.def(G_BUILD_VECTOR);
        if (mayChooseHalves && pair != null && pair.operandCount() == 3) {
            List<Element> lows = origins(pair.reg(1), foldsNegation);
            for (Element high : origins(pair.reg(2), foldsNegation)) {
                for (Element low : lows) {
                    if (low.reg() == high.reg() && low.reg().size() == original.size()) {
                        return new Source(original, low.reg(), negations ^ modifiers(low, high));
                    }
                }
            }
        }
        // LLVM 23 keeps a copy from a scalar register, where 22 makes it again.
        Instr def = original.def();
        boolean keepsCopy = def != null && def.function().release().isAtLeast(Release.LLVM_23);
        return new Source(original, keepsCopy ? nearestVector : reg, negations | Source.HIGH_FROM_HIGH);
    }

    private static boolean foldsNegation(Reg reg) {
        Instr def = reg.def();
        return def != null && !(def.opcode() instanceof AmdgpuOp);
    }

    private static int signsFlipped(LLT type) {
        return type.isScalar() ? Source.NEG_HIGH : type.count() == 2 ? NEG_BOTH : 0;
    }

    private static boolean keepsBits(Instr instr) {
        return (instr.is(COPY) || instr.is(G_BITCAST)) && instr.type(1).isValid() && !Values.keepsLeavingLanes(instr);
    }

    private static int modifiers(Element low, Element high) {
        return (low.negated() ? Source.NEG : 0)
                | (high.negated() ? Source.NEG_HIGH : 0)
                | (low.part() == Part.HIGH ? Source.LOW_FROM_HIGH : 0)
                | (high.part() == Part.HIGH ? Source.HIGH_FROM_HIGH : 0);
    }

    /** Returns the registers of which the value is a half, farthest first. */
    private static List<Element> origins(Reg value, boolean foldsNegation) {
        List<Element> halves = new ArrayList<>();
        Element element = new Element(value, Part.WHOLE, false);
        for (int step = 0; step < MAX_STEPS; step++) {
            element = stepBack(element, foldsNegation);
            if (element == null) {
                break;
            }
            if (element.part() != Part.WHOLE) {
                halves.add(0, element);
            }
        }
        return halves;
    }

    private static @Nullable Element stepBack(Element element, boolean foldsNegation) {
        Instr def = element.reg().def();
        if (def == null) {
            return null;
        }
        Part part = element.part();
        boolean negated = element.negated();
        int size = element.reg().size();
        if (keepsBits(def)) {
            return new Element(def.reg(1), part, negated);
        }
        if (def.is(G_FNEG) && foldsNegation && signsFlipped(def.type(0)) != 0) {
            boolean isVector = def.type(0).isVector();
            return isVector && part == Part.WHOLE
                    ? null
                    : new Element(def.reg(1), part, negated ^ (isVector || part != Part.LOW));
        }
        if (part == Part.WHOLE
                && def.is(G_TRUNC)
                && def.type(1).isScalar()
                && def.type(1).size() == 2 * size) {
            return new Element(def.reg(1), Part.LOW, negated);
        }
        if (part == Part.WHOLE && def.is(G_UNMERGE_VALUES) && def.defCount() == 2) {
            return new Element(def.reg(2), def.reg(0) == element.reg() ? Part.LOW : Part.HIGH, negated);
        }
        if ((part == Part.LOW && def.is(G_LSHR)) || (part == Part.HIGH && def.is(G_SHL))) {
            Bits amount = def.type(0).isScalar() ? Values.constant(def.reg(2)) : null;
            return amount != null && amount.atMost(size) == size / 2
                    ? new Element(def.reg(1), part == Part.LOW ? Part.HIGH : Part.LOW, negated)
                    : null;
        }
        return null;
    }
}
