package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_READANYLANE;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a vector register scalar, a dword at a time. */
public final class AnyLane {
    private AnyLane() {}

    /** Reads a value on which all lanes agree. Unlike a read of the first lane, this can be undone by a plain copy. */
    public static Reg read(Builder builder, Destination result, Reg source) {
        return read(builder, result, source, false);
    }

    public static Reg readFirst(Builder builder, Reg source) {
        return read(builder, SGPR.of(Kinds.of(source)), source, true);
    }

    private static Reg read(Builder builder, Destination result, Reg value, boolean first) {
        LLT type = Kinds.of(value);
        Reg source = Banks.of(value) == VGPR ? value : builder.copy(VGPR.of(type), value);
        if (type.size() == 32) {
            return first
                    ? builder.intrinsic(Intrinsics.amdgcn("readfirstlane"), result)
                            .addUse(source)
                            .reg(0)
                    : builder.emit(G_AMDGPU_READANYLANE, result, source);
        }
        if (type.size() < 32) {
            return builder.trunc(result, read(builder, SGPR.of(S32), builder.anyext(VGPR.of(S32), source), first));
        }
        LLT part = !type.isVector() ? Types.ANY32 : type.withCount(Math.max(1, 32 / type.elementSize()));
        part = type.size() % part.size() == 0 ? part : type.element();
        List<Reg> parts = new ArrayList<>();
        for (Reg piece : builder.unmerge(VGPR.of(part), source)) {
            parts.add(read(builder, SGPR.of(part), piece, first));
        }
        return builder.merge(result, parts);
    }

    /** Returns the vector register that a scalar one was read from, if there is one. */
    public static @Nullable Reg origin(Reg scalar) {
        Instr def = scalar.def();
        if (def == null) {
            return null;
        }
        Reg origin =
                switch (def.generic()) {
                    case G_TRUNC -> sourceOf(G_ANYEXT, sourceOf(G_AMDGPU_READANYLANE, def.reg(1)));
                    case G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS -> whole(def.sources());
                    case G_UNMERGE_VALUES -> part(def, scalar);
                    default -> sourceOf(G_AMDGPU_READANYLANE, scalar);
                };
        return origin != null && origin.type() == scalar.type() ? origin : null;
    }

    /** The same for a dword that was cut short and extended again. */
    public static @Nullable Reg originOfExtended(Reg scalar) {
        Reg origin = sourceOf(G_AMDGPU_READANYLANE, sourceOf(G_TRUNC, sourceOf(G_ANYEXT, scalar)));
        return origin != null && origin.type() == scalar.type() ? origin : null;
    }

    /** Returns the vector registers that all the parts of a scalar one were read from, or none. */
    public static List<Reg> originsOfParts(Reg scalar) {
        Instr def = scalar.def();
        List<Reg> origins = new ArrayList<>();
        if (def != null && def.generic().isJoin()) {
            for (Reg part : def.sources()) {
                Reg origin = sourceOf(G_AMDGPU_READANYLANE, part);
                if (origin == null) {
                    return List.of();
                }
                origins.add(origin);
            }
        }
        return origins;
    }

    private static @Nullable Reg sourceOf(Opcode opcode, @Nullable Reg reg) {
        Instr def = reg == null ? null : reg.def(opcode);
        return def == null ? null : def.reg(1);
    }

    private static @Nullable Reg whole(List<Reg> parts) {
        Reg first = sourceOf(G_AMDGPU_READANYLANE, parts.get(0));
        Instr split = first == null ? null : first.def(G_UNMERGE_VALUES);
        if (split == null || split.defCount() != parts.size()) {
            return null;
        }
        for (int index = 1; index < parts.size(); index++) {
            if (sourceOf(G_AMDGPU_READANYLANE, parts.get(index)) != split.reg(index)) {
                return null;
            }
        }
        return split.reg(parts.size());
    }

    private static @Nullable Reg part(Instr split, Reg part) {
        Instr merge = split.reg(split.defCount()).def();
        return merge != null && merge.generic().isJoin() && merge.operandCount() == split.operandCount()
                ? sourceOf(G_AMDGPU_READANYLANE, merge.reg(1 + split.results().indexOf(part)))
                : null;
    }
}
