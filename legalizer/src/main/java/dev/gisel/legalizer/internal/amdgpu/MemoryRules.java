package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT_32BIT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.LOCAL;
import static dev.gisel.gmir.internal.ir.Generic.G_ADDRSPACE_CAST;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMCPY;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMCPY_INLINE;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMMOVE;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMSET;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMSET_INLINE;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.CONSTANT_32BIT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.CONSTANT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.fillsRegisters;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.padToDwords;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.toDwords;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.vectorNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;
import static dev.gisel.legalizer.internal.rule.Conditions.not;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.TypeMath.ceilDiv;
import static dev.gisel.legalizer.internal.rule.TypeMath.ceilPow2;
import static dev.gisel.legalizer.internal.rule.TypeMath.isPow2;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.action.BlockMoves;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.legalizer.internal.rule.TypeChange;
import dev.gisel.rewrite.internal.match.Query;

/** Loads, extending loads, stores and block moves. Type 0 is the value's and type 1 the address's. */
final class MemoryRules {
    private final Gpu gpu;
    private final AccessLimits limits;

    private MemoryRules(Gpu gpu) {
        this.gpu = gpu;
        limits = new AccessLimits(gpu);
    }

    static void define(RuleTable rules, Gpu gpu) {
        new MemoryRules(gpu).define(rules);
    }

    private void define(RuleTable rules) {
        Condition isNative = Condition.of("the GPU has such an access", this::isNative);
        Condition shortAddress = typeIs(1, CONSTANT_32BIT_PTR);
        Condition tooWide = Condition.of("one instruction cannot move so much", this::needsSplit);
        Condition extendsToWideScalar = Condition.of(
                "a scalar above s32 is larger than its memory, whose size is a power of two",
                query -> query.type(0).isScalar()
                        && query.type(0).size() > Math.max(32, memorySize(query))
                        && isPow2(memorySize(query)));

        Condition unknownSize = Condition.of("the memory's size is unknown", query -> memorySize(query) == 0);

        rules.of(G_LOAD, G_STORE)
                .legalIf("native-access", isNative)
                .unsupportedIf("known-size-only", unknownSize, "its memory operand has no size")
                .customIf("full-address", shortAddress, MemoryRules::extendAddress)
                .customIf(
                        "resource-as-dwords",
                        Condition.onType(0, "is a buffer resource", AccessTypes::isResource),
                        MemoryRules::moveResource)
                .bitcastIf(
                        "value-as-dwords",
                        Condition.of("the value's type suits no memory instruction", this::movesAsDwords),
                        toDwords(0))
                .customIf(
                        "load-to-the-alignment",
                        Condition.of("the alignment shows that more can be loaded", this::mayLoadMore),
                        this::loadMore)
                .narrowIf(
                        "split-scalar",
                        not(isVector(0)).and(tooWide),
                        TypeChange.of(0, "what one instruction moves", this::scalarPiece)
                                .ofAnyKind())
                .fewerElementsIf(
                        "split-vector",
                        isVector(0).and(tooWide),
                        TypeChange.of(0, "what one instruction moves", this::vectorPiece))
                .minScalar("at-least-a-dword", 0, S32)
                .narrowIf(
                        "value-as-wide-as-memory",
                        extendsToWideScalar,
                        TypeChange.of(0, "the memory's size", query -> LLT.scalar(memorySize(query)))
                                .ofAnyKind())
                .widenToPow2("power-of-two", 0)
                .moreElementsIf("fill-a-dword", vectorNarrowerThan(0, 32), padToDwords(0))
                .lower("in-smaller-accesses");

        rules.of(G_SEXTLOAD, G_ZEXTLOAD)
                .legalIf("native-access", isNative)
                .customIf("full-address", shortAddress, MemoryRules::extendAddress)
                .beyondLlvm(Correction.ODD_SIZE_LOAD, query -> memorySize(query) > 32)
                .lowerIf(
                        "more-than-a-dword",
                        Condition.of("the memory is wider than a dword", query -> memorySize(query) > 32))
                .clampScalar("extend-to-a-dword", 0, S32, S32)
                .lower("in-smaller-accesses");

        rules.of(G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET, G_MEMSET_INLINE)
                .custom("loads-and-stores", new BlockMoves(limits));
    }

    private static int memorySize(Query query) {
        return query.memory().type().size();
    }

    private int maxSize(Query query) {
        return limits.maxSize(
                query.type(1).addressSpace(),
                query.opcode() != G_STORE,
                query.memory().isAtomic());
    }

    private boolean isNative(Query query) {
        LLT type = query.type(0);
        int bits = memorySize(query);
        int space = query.type(1).addressSpace();
        long align = query.memory().align();
        boolean aligned = align * 8 >= bits || limits.allows(bits, space, align);
        boolean localPair = space == LOCAL && (type == S64 || type == V2S32) && align >= 4;
        return (bits == type.size() || (type.size() == 32 && !type.isVector()))
                && (aligned || localPair)
                && space != CONSTANT_32BIT
                && limits.hasSize(bits)
                && bits <= maxSize(query)
                && fillsRegisters(gpu, type)
                && !AccessTypes.isResource(type)
                && !AccessTypes.isUnselectable(type);
    }

    private boolean movesAsDwords(Query query) {
        return query.type(0).size() == memorySize(query)
                && AccessTypes.movesAsDwords(gpu, query.type(0), query.memory().type());
    }

    private boolean needsSplit(Query query) {
        int bits = memorySize(query);
        int dwords = ceilDiv(bits, 32);
        return (query.type(0).isVector() && query.type(0).size() > bits)
                || bits > maxSize(query)
                || (dwords == 3 ? !limits.hasDwordx3() : !isPow2(dwords));
    }

    private LLT scalarPiece(Query query) {
        int bits = memorySize(query);
        if (query.type(0).size() > bits) {
            return LLT.scalar(bits);
        }
        long aligned = Math.min(query.memory().align() * 8, Integer.highestOneBit(bits));
        return LLT.scalar(bits > maxSize(query) ? maxSize(query) : (int) aligned);
    }

    private LLT vectorPiece(Query query) {
        LLT type = query.type(0);
        int bits = memorySize(query);
        int max = maxSize(query);
        if (bits > max) {
            int pieces = bits / max;
            if (max % type.elementSize() == 0) {
                return type.withCount(max / type.elementSize());
            }
            return pieces == 1 || type.count() % pieces != 0 ? type.element() : type.withCount(type.count() / pieces);
        }
        int floor = Integer.highestOneBit(type.size());
        return type.size() > bits || floor == type.size()
                ? type.element()
                : type.withCount(Math.max(1, floor / type.elementSize()));
    }

    // Memory is mapped in whole aligned blocks, so the rest of such a block can be read.
    private boolean mayLoadMore(Query query) {
        MemOperand access = query.memory();
        int bits = memorySize(query);
        int wide = ceilPow2(bits);
        return query.opcode() == G_LOAD
                && !access.isAtomic()
                && bits != wide
                && !limits.hasSize(bits)
                && bits < maxSize(query)
                && query.type(0).size() <= wide
                && access.align() * 8 >= wide
                && limits.isFast(wide, query.type(1).addressSpace(), access.align());
    }

    private void loadMore(Rewriter b, Instr load) {
        Reg value = load.reg(0);
        LLT type = Kinds.of(value);
        int bits = ceilPow2(load.memOperand().type().size());
        if (type.size() == bits) {
            load.setMemOperand(load.memOperand().slice(0, LLT.scalar(bits)));
            load.changed();
            return;
        }
        if (type.isVector() && !isPow2(type.elementSize())) {
            b.lower(load);
            return;
        }
        LLT wide = type.isVector() ? type.withCount(ceilPow2(type.count())) : Types.like(type, LLT.scalar(bits));
        Reg loaded = b.load(G_LOAD, wide, load.reg(1), load.memOperand().slice(0, wide));
        if (type.isScalar()) {
            b.trunc(value, loaded);
        } else if (fillsRegisters(gpu, type)) {
            b.extract(value, loaded, 0);
        } else {
            b.unpad(value, loaded);
        }
        load.erase();
    }

    private static void extendAddress(Rewriter b, Instr instr) {
        b.convertSource(instr, 1, CONSTANT_PTR, G_ADDRSPACE_CAST);
        instr.changed();
    }

    private static void moveResource(Rewriter b, Instr instr) {
        if (instr.is(G_STORE)) {
            instr.setReg(0, AccessTypes.resourceAsDwords(b, instr.reg(0)));
        } else {
            AccessTypes.defineResourceAsDwords(b, instr);
        }
        instr.changed();
    }
}
