package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.ValueKinds;
import org.jspecify.annotations.Nullable;

/** The read-modify-write operations, and what each kind of memory calls them. */
enum Atomic {
    SWAP("SWAP", "WRXCHG", "B"),
    ADD("ADD", "ADD", "U"),
    SUB("SUB", "SUB", "U"),
    SMIN("SMIN", "MIN", "I"),
    SMAX("SMAX", "MAX", "I"),
    UMIN("UMIN", "MIN", "U"),
    UMAX("UMAX", "MAX", "U"),
    AND("AND", "AND", "B"),
    OR("OR", "OR", "B"),
    XOR("XOR", "XOR", "B"),
    INC("INC", "INC", "U"),
    DEC("DEC", "DEC", "U"),
    CMPSWAP("CMPSWAP", "CMPST", "B"),
    COND_SUB_U32("COND_SUB_U32", "COND_SUB", "U"),
    SUB_CLAMP_U32("CSUB", "SUB_CLAMP", "U"),
    FADD("ADD_F32", "ADD", "F"),
    FMIN("FMIN", "MIN", "F"),
    FMAX("FMAX", "MAX", "F");

    /** The bit of the cache policy that asks for the old value. */
    static final int RETURNS = 1;

    private static final String OF_BUFFER = "G_AMDGPU_BUFFER_ATOMIC_";

    private final String vectorStem;
    private final String sharedStem;
    private final String sharedKind;

    Atomic(String vectorStem, String sharedStem, String sharedKind) {
        this.vectorStem = vectorStem;
        this.sharedStem = sharedStem;
        this.sharedKind = sharedKind;
    }

    static @Nullable Atomic of(Generic opcode) {
        return switch (opcode) {
            case G_ATOMICRMW_XCHG -> SWAP;
            case G_ATOMICRMW_ADD -> ADD;
            case G_ATOMICRMW_SUB -> SUB;
            case G_ATOMICRMW_MIN -> SMIN;
            case G_ATOMICRMW_MAX -> SMAX;
            case G_ATOMICRMW_UMIN -> UMIN;
            case G_ATOMICRMW_UMAX -> UMAX;
            case G_ATOMICRMW_AND -> AND;
            case G_ATOMICRMW_OR -> OR;
            case G_ATOMICRMW_XOR -> XOR;
            case G_ATOMICRMW_UINC_WRAP -> INC;
            case G_ATOMICRMW_UDEC_WRAP -> DEC;
            case G_ATOMICRMW_USUB_COND -> COND_SUB_U32;
            case G_ATOMICRMW_USUB_SAT -> SUB_CLAMP_U32;
            case G_ATOMICRMW_FADD -> FADD;
            case G_ATOMICRMW_FMIN -> FMIN;
            case G_ATOMICRMW_FMAX -> FMAX;
            default -> null;
        };
    }

    static @Nullable Atomic ofBuffer(AmdgpuOp opcode) {
        return opcode.name().startsWith(OF_BUFFER) ? valueOf(opcode.name().substring(OF_BUFFER.length())) : null;
    }

    /**
     * Returns how flat and buffer opcodes spell this, if the GPU has it.
     *
     * @param family {@code FLAT}, {@code GLOBAL} or {@code BUFFER}
     */
    @Nullable
    String vectorName(Gpu gpu, String family, Reg value, boolean returns) {
        LLT type = value.type();
        if (isOnBfloats(value)) {
            return this == FADD && type == V2S16 && gpu.has(bfloatFeature(family)) ? "ATOMIC_PK_ADD_BF16" : null;
        }
        boolean flat = family.equals("FLAT");
        boolean wide = type.size() == 64;
        if (!wide && type.size() != 32) {
            return null;
        }
        String name =
                switch (this) {
                    case FADD -> wide ? "ADD_F64" : type.isVector() ? "PK_ADD_F16" : vectorStem;
                    case FMIN, FMAX -> wide ? sharedStem + "_F64" : vectorStem;
                    case SUB_CLAMP_U32 -> flat ? "CSUB_U32" : vectorStem;
                    default -> wide ? vectorStem + "_X2" : vectorStem;
                };
        boolean available =
                switch (this) {
                    case FADD ->
                        gpu.has(additionFeature(flat, type, returns)) || gpu.has(additionFeature(flat, type, true));
                    case FMIN, FMAX ->
                        !type.isVector() && gpu.has("atomic-fmin-fmax-" + (flat ? "flat-f" : "global-f") + type.size());
                    case COND_SUB_U32, SUB_CLAMP_U32 ->
                        !wide
                                && (returns || this == COND_SUB_U32 || gpu.has("atomic-csub-no-rtn-insts"))
                                && (gpu.generation() >= 12
                                        || (this == SUB_CLAMP_U32 && !flat && gpu.has("gfx10_b-encoding")));
                    default -> true;
                };
        return available ? "ATOMIC_" + name : null;
    }

    private boolean isOnBfloats(Reg value) {
        return sharedKind.equals("F") && ValueKinds.isBfloat(value);
    }

    private static String bfloatFeature(String family) {
        return switch (family) {
            case "FLAT" -> "atomic-flat-pk-add-16-insts";
            case "GLOBAL" -> "atomic-global-pk-add-bf16-inst";
            default -> "atomic-buffer-pk-add-bf16-inst";
        };
    }

    private static String additionFeature(boolean flat, LLT type, boolean returns) {
        if (type.size() == 64) {
            return "flat-buffer-global-fadd-f64-inst";
        }
        if (type.isVector()) {
            return flat
                    ? "atomic-flat-pk-add-16-insts"
                    : "atomic-buffer-global-pk-add-f16-" + (returns ? "insts" : "no-rtn-insts");
        }
        return flat ? "flat-atomic-fadd-f32-inst" : returns ? "atomic-fadd-rtn-insts" : "atomic-fadd-no-rtn-insts";
    }

    /** Whether to take the form that returns the old value: it is read, or there is no other. */
    boolean vectorReturns(Instr instr, String family) {
        return instr.reg(0).isUsed() || vectorName(Gpu.of(instr), family, instr.reg(0), false) == null;
    }

    /** Returns how data-share opcodes spell this, if the GPU has it. */
    @Nullable
    String sharedName(Gpu gpu, Reg value, boolean wantsResult) {
        LLT type = value.type();
        String link = wantsResult || this == SWAP ? "_RTN_" : "_";
        if ((type.isVector() && sharedKind.equals("F")) || isOnBfloats(value)) {
            return this == FADD && type == V2S16 && gpu.has("atomic-ds-pk-add-16-insts")
                    ? "PK_ADD" + link + (isOnBfloats(value) ? "BF16" : "F16")
                    : null;
        }
        if (this == FADD && type.size() == 64 && !gpu.has("gfx90a-insts") && !gpu.has("gfx1250-insts")) {
            return null;
        }
        return (this == CMPSWAP && gpu.generation() >= 11 ? "CMPSTORE" : sharedStem) + link + sharedKind + type.size();
    }

    /** Gives a buffer atomic its result. A compare-and-swap returns it in the low half of a pair. */
    void emitOnBuffer(Draft draft, Reg result, Reg data, boolean returns) {
        if (!returns) {
            draft.set("vdata", data).emit();
            return;
        }
        Address.addPolicy(draft, RETURNS).set("vdata_in", data);
        if (this != CMPSWAP) {
            draft.def(result).emit();
            return;
        }
        InstrWriter out = draft.writer();
        int size = result.type().size();
        Reg pair = draft.def(Classes.of(Gpu.of(out.root()), VGPR, 2 * size)).result();
        out.constrain(out.copy(result, pair, SubRegs.at(0, size)));
    }
}
