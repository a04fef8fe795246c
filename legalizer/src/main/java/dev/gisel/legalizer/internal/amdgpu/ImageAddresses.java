package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.ir.Types.I32;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.ImageSignature;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Packs the addresses of an image instruction into dwords, and those into as few operands as its encoding has. */
final class ImageAddresses {
    private static final int A16 = 1;
    private static final int G16 = 2;
    private static final String THRESHOLD = "amdgpu-nsa-threshold";
    private static final int DEFAULT_THRESHOLD = 2;

    private ImageAddresses() {}

    /** Returns how many address operands an instruction may have, which is more than one with NSA. */
    static int maxOperands(Gpu gpu, boolean hasSampler) {
        if (!gpu.has("nsa-encoding")) {
            return 1;
        }
        return gpu.generation() >= 12 && hasSampler ? 4 : gpu.generation() == 10 && gpu.has("gfx10-3-insts") ? 13 : 5;
    }

    /** Rewrites the address operands, and returns the flags that tell selection which are of 16 bits. */
    static int pack(Rewriter b, Instr call, ImageSignature signature) {
        Gpu gpu = Gpu.of(call);
        int base = call.defCount() + 1;
        boolean hasGradients = signature.gradientCount() > 0;
        boolean a16 = call.type(base + signature.firstCoordinate()) == S16;
        boolean g16 = call.type(base + signature.firstGradient()) == S16 && (hasGradients || !gpu.has("g16"));
        Refusal.unless(!a16 || gpu.has("a16"), "this GPU has no 16-bit image addresses");
        Refusal.unless(
                !hasGradients || a16 == g16 || gpu.has("g16"),
                "this GPU needs gradients and coordinates of the same size");

        int first = base + signature.firstAddress();
        int end = base + signature.resource();
        List<Reg> dwords = call.regs(first, end);
        if (a16 || g16) {
            int perDirection = signature.gradientCount() / 2;
            int gradients = base + signature.firstGradient();
            dwords = new ArrayList<>();
            for (int index = first; index < gradients; index++) {
                pair(b, call.regs(index, index + 1), dwords);
            }
            pair(b, call.regs(gradients, gradients + perDirection), dwords);
            pair(b, call.regs(gradients + perDirection, gradients + 2 * perDirection), dwords);
            pair(b, call.regs(gradients + 2 * perDirection, end), dwords);
        }
        int separate = separateCount(b, gpu, dwords.size(), signature.hasSampler());
        List<Reg> rest = dwords.subList(separate, dwords.size());
        LLT dword = dwords.get(0).type().isVector() ? Types.floating(V2S16) : I32;
        if (dword.isScalar() && rest.size() > 1) {
            rest.replaceAll(b::asBits);
        }
        Reg tuple = Parts.mergeOrOnly(b, dword.withCount(dword.count() * rest.size()), rest);
        for (int index = 0; index < end - first; index++) {
            call.setReg(first + index, index < separate ? dwords.get(index) : index == separate ? tuple : Reg.NONE);
        }
        return (a16 ? A16 : 0) | (g16 ? G16 : 0);
    }

    /** Appends the values as {@code <2 x s16>}: halves two to a dword, and dwords as they are. */
    private static void pair(Rewriter b, List<Reg> values, List<Reg> dwords) {
        int next = 0;
        while (next < values.size()) {
            Reg value = values.get(next++);
            if (value.type() == S16) {
                dwords.add(b.merge(
                        Types.like(value, V2S16),
                        value,
                        next < values.size() ? values.get(next++) : b.undef(Kinds.of(value))));
            } else {
                dwords.add(b.bitcast(Types.floating(V2S16), value));
            }
        }
    }

    /** Returns how many dwords get an operand each, before the one that holds all others. */
    private static int separateCount(Rewriter b, Gpu gpu, int dwords, boolean hasSampler) {
        int max = maxOperands(gpu, hasSampler);
        if (dwords < threshold(b, gpu) || (dwords > max && !gpu.has("partial-nsa-encoding"))) {
            return 0;
        }
        return Math.min(dwords, max) - 1;
    }

    private static long threshold(Rewriter b, Gpu gpu) {
        long stated = IrText.leadingNumber(
                b.options().value(THRESHOLD, b.function().ir().attribute(THRESHOLD)));
        return gpu.generation() >= 12 ? 0 : stated > 0 ? stated : DEFAULT_THRESHOLD;
    }
}
