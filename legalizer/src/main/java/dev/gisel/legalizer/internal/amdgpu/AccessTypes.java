package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.LLT.V4S32;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Types.ANY32;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.asDwords;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.fillsRegisters;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isRegisterElement;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isRegisterSize;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.ArrayList;
import java.util.List;

/** The types in which AMDGPU's memory instructions take their values. */
final class AccessTypes {
    private AccessTypes() {}

    /** Whether this is a buffer resource or a vector of them. Selection has no class for such pointers. */
    static boolean isResource(LLT type) {
        return type.addressSpace() == AddressSpace.BUFFER_RESOURCE;
    }

    /** Whether selection takes the value only as a vector of dwords, as it does pointer vectors and most wide types. */
    static boolean isUnselectable(LLT type) {
        if (type.isVector() && type.element().isPointer()) {
            return !isResource(type);
        }
        return type.size() > 64 && !isResource(type) && type.elementSize() != 32 && type.elementSize() != 64;
    }

    static boolean movesAsDwords(Gpu gpu, LLT type, LLT memory) {
        if (type.size() != memory.size()) {
            return type.size() <= 32 && type.isVector();
        }
        if (isUnselectable(type) && fillsRegisters(gpu, type)) {
            return true;
        }
        return type.isVector()
                && (!memory.isVector() || memory == type)
                && (type.size() <= 32 || isRegisterSize(gpu, type.size()))
                && !isRegisterElement(type.element());
    }

    /** Returns a resource pointer, or a vector of them, as dwords; any other value as it is. */
    static Reg resourceAsDwords(Builder b, Reg value) {
        LLT type = value.type();
        if (!isResource(type)) {
            return value;
        }
        return type.isVector()
                ? b.bitcast(Types.any(asDwords(type)), b.cast(Types.any(type.withElementSize(128)), value))
                : b.buildVector(Types.any(V4S32), b.unmerge(ANY32, value));
    }

    /** Makes an instruction define dwords in place of a resource pointer or a vector of them. */
    static void defineResourceAsDwords(Rewriter b, Instr instr) {
        Reg resource = instr.reg(0);
        LLT type = resource.type();
        Reg dwords = b.function().newReg(Types.any(asDwords(type)));
        b.after(instr);
        if (type.isVector()) {
            b.cast(resource, b.bitcast(Types.any(type.withElementSize(128)), dwords));
        } else {
            List<Reg> parts = new ArrayList<>();
            for (int index = 0; index < 4; index++) {
                parts.add(b.emit(G_EXTRACT_VECTOR_ELT, S32, dwords, b.constant(S32, index)));
            }
            b.merge(resource, parts);
        }
        instr.setReg(0, dwords);
        b.before(instr);
    }

    /** Gives a loading intrinsic a result that can be selected, from which the old one is cast. */
    static void makeResultSelectable(Rewriter b, Instr instr, LLT memory) {
        if (isResource(instr.type(0))) {
            defineResourceAsDwords(b, instr);
        } else if (movesAsDwords(Gpu.of(instr), instr.type(0), memory)) {
            b.bitcastResult(instr, 0, Types.any(asDwords(instr.type(0))));
            b.before(instr);
        }
    }

    /** Lays out a vector of 16-bit elements as a store with format conversion reads it. */
    static Reg halvesToStore(Rewriter b, Reg vector) {
        if (!Gpu.of(b.function()).has("unpacked-d16-vmem")) {
            return vector.type().count() == 3 ? b.pad(Types.like(vector, V4S16), vector) : vector;
        }
        List<Reg> dwords = new ArrayList<>();
        for (Reg half : b.unmerge(S16, b.asBits(vector))) {
            dwords.add(b.anyext(S32, half));
        }
        return b.buildVector(vector.type().withElement(S32), dwords);
    }
}
