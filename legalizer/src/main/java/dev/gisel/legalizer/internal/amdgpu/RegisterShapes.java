package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Tuples.hasTuple;
import static dev.gisel.gmir.internal.amdgpu.Tuples.tupleSize;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.MAX_REGISTER_BITS;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;
import static dev.gisel.legalizer.internal.rule.Conditions.narrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.widerThan;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.TypeChange;
import dev.gisel.legalizer.internal.rule.TypeMath;

/** Which types fit AMDGPU's registers, as conditions, and the type changes that make others fit. */
final class RegisterShapes {
    private RegisterShapes() {}

    static boolean isRegisterSize(Gpu gpu, int bits) {
        return (bits % 32 == 0 || (bits == 16 && gpu.usesTrue16())) && bits <= MAX_REGISTER_BITS;
    }

    static boolean isRegisterElement(LLT element) {
        return element.size() == 16 || element.size() % 32 == 0;
    }

    /** Whether the type fills whole registers, and no element straddles one. */
    static boolean fillsRegisters(Gpu gpu, LLT type) {
        int element = type.elementSize();
        return isRegisterSize(gpu, type.size())
                && (!type.isVector() || (element >= 16 && element <= 256 && TypeMath.isPow2(element)));
    }

    /** Whether a register class lists the type, pointers taken as integers. */
    static boolean hasClass(Gpu gpu, LLT type) {
        int bits = type.size();
        if (!type.isVector()) {
            return bits == 16 ? gpu.usesTrue16() : hasTuple(bits) && (bits <= 256 || bits >= 512);
        }
        return switch (type.elementSize()) {
            case 16 -> hasTuple(bits) && (bits <= 192 || bits == 256);
            case 32, 64 -> hasTuple(bits) || (type.elementSize() == 64 && bits == 448);
            case 128 -> bits == 256 || bits == 512;
            default -> false;
        };
    }

    /** Returns a scalar of the type's size up to a dword, and else a vector of dwords. */
    static LLT asDwords(LLT type) {
        return type.size() <= 32 ? LLT.scalar(type.size()) : LLT.vector(type.size() / 32, S32);
    }

    static Condition isRegisterType(Gpu gpu, int index) {
        return Condition.onType(index, "fills whole registers", type -> fillsRegisters(gpu, type));
    }

    static Condition isClassType(Gpu gpu, int index) {
        return Condition.onType(index, "has a register class", type -> hasClass(gpu, type));
    }

    static Condition lacksTuple(Gpu gpu, int index) {
        return Condition.onType(
                index,
                "fills a number of registers that no tuple has",
                type -> fillsRegisters(gpu, type) && type.size() != 16 && !hasTuple(type.size()));
    }

    static Condition isSmallOddVector(int index) {
        return Condition.onType(
                index,
                "is an odd number of small elements that leave a dword part empty",
                type -> type.isVector()
                        && type.count() % 2 != 0
                        && type.elementSize() > 1
                        && type.elementSize() < 32
                        && type.size() % 32 != 0);
    }

    static Condition isWideVectorOf16(int index) {
        return Condition.onType(
                index, "has over two 16-bit elements", type -> type.elementSize() == 16 && type.count() > 2);
    }

    static Condition isWholeDwords(int index) {
        return Condition.onType(index, "is whole dwords", type -> type.size() % 32 == 0);
    }

    static Condition vectorWiderThan(int index, int bits) {
        return isVector(index).and(widerThan(index, bits));
    }

    static Condition vectorNarrowerThan(int index, int bits) {
        return isVector(index).and(narrowerThan(index, bits));
    }

    static TypeChange oneMoreElement(int index) {
        return TypeChange.onType(index, "one element more", type -> type.withCount(type.count() + 1));
    }

    static TypeChange toPiecesOf64Bits(int index) {
        return TypeChange.onType(
                index,
                "pieces of about 64 bits",
                type -> type.withCount(Math.max(1, (type.count() + 1) / TypeMath.ceilDiv(type.size(), 64))));
    }

    static TypeChange padToDwords(int index) {
        return TypeChange.onType(
                index,
                "enough elements for whole dwords",
                type -> type.withCount(TypeMath.ceilDiv(TypeMath.roundUp(type.size(), 32), type.elementSize())));
    }

    static TypeChange padToTuple(int index) {
        return TypeChange.onType(
                index, "the next register tuple", type -> type.withCount(tupleSize(type.size()) / type.elementSize()));
    }

    static TypeChange toDwords(int index) {
        return TypeChange.onType(index, "dwords", RegisterShapes::asDwords).ofAnyKind();
    }
}
