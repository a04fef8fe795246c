package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_U64_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_U64_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_SI_CALL;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_FPTRUNC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.regbank.internal.amdgpu.lower.VectorIndexing.byUniformity;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.feature;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.on;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.size;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.type;
import static dev.gisel.regbank.internal.amdgpu.mapping.UniformityMappings.DIVERGENT;
import static dev.gisel.regbank.internal.amdgpu.mapping.UniformityMappings.SCALAR_FLOATS;
import static dev.gisel.regbank.internal.amdgpu.mapping.UniformityMappings.UNIFORM;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.regbank.internal.amdgpu.lower.BitFields;
import dev.gisel.regbank.internal.amdgpu.lower.Calls;
import dev.gisel.regbank.internal.amdgpu.lower.Multiplies;
import dev.gisel.regbank.internal.amdgpu.lower.ScalarBufferLoads;
import dev.gisel.regbank.internal.amdgpu.lower.UniformBooleans;
import dev.gisel.regbank.internal.amdgpu.lower.UniformPieces;
import dev.gisel.regbank.internal.amdgpu.lower.VectorIndexing;

/** The rows of {@code amdgpu-regbanklegalize} that begin with LLVM 23. They come before {@link UniformityMappings}. */
final class Llvm23Mappings {
    private Llvm23Mappings() {}

    static void addTo(MappingTable table) {
        integers(table);
        indexing(table);
        floats(table);
        memory(table);
        intrinsics(table);
    }

    private static void integers(MappingTable table) {
        table.of("multiply", G_MUL)
                .when("packed", type(0, V2S16), "v*")
                .when("divergent-64-bit", DIVERGENT.and(type(0, S64)).and(feature("gfx1250-insts")), "v*")
                .when("divergent-halves", DIVERGENT.and(type(0, S64)), "v*", UniformPieces::multiply);
        table.of("multiply-extended", G_AMDGPU_S_MUL_U64_U32, G_AMDGPU_S_MUL_I64_I32)
                .when("uniform", UNIFORM.and(type(0, S64)), "s*", multiply -> multiply.setOpcode(G_MUL))
                .when("divergent", type(0, S64), "v*", Multiplies::extendedByBanks);
        table.of("multiply-add", G_AMDGPU_MAD_U64_U32)
                .when("uniform", UNIFORM.and(type(0, S64)).and(type(2, S32)), "s*", Multiplies::uniformMultiplyAdd)
                .when("divergent", DIVERGENT, "x*");
        table.of("min-max", G_SMIN, G_SMAX, G_UMIN, G_UMAX).when("64-bit", size(0, 64), "v*");
        table.of("one-count", G_CTPOP)
                .when(
                        "divergent-halves",
                        DIVERGENT.and(type(0, S32)).and(type(1, S64)),
                        "vv",
                        UniformPieces::countOnes);
        table.of("integer-compare", G_ICMP)
                .when("uniform-16-bit", UNIFORM.and(type(2, S16)), "s*", UniformPieces::compareShorts);
    }

    private static void indexing(MappingTable table) {
        BankCondition dwords = BankCondition.of(
                instr -> instr.type(1).elementSize() == 32, "the elements are dwords", "the elements are no dwords");
        BankCondition pairs = BankCondition.of(
                instr -> instr.type(1).elementSize() == 64, "the elements have 64 bits", "the elements lack 64 bits");
        BankCondition registers = dwords.or(pairs);
        BankCondition ofPairs = BankCondition.of(
                instr -> instr.defCount() % 2 == 0
                        && instr.type(instr.defCount()).elementSize() == 16,
                "it splits pairs",
                "it splits no pairs");
        table.of("unmerge", G_UNMERGE_VALUES)
                .when("uniform-packed", UNIFORM.and(type(0, S16)).and(ofPairs), "s*", UniformPieces::unmergeShorts);
        table.of("extract-element", G_EXTRACT_VECTOR_ELT)
                .when("uniform", UNIFORM.and(registers), "sss")
                .when("uniform-index", on(2, SGPR).and(dwords), "vvs")
                .when("uniform-index-64-bit", on(2, SGPR).and(pairs), "vvs", byUniformity(VectorIndexing::extractPair))
                .when("divergent-index", registers, "vvv", byUniformity(VectorIndexing::selectWholeElement));
        table.of("insert-element", G_INSERT_VECTOR_ELT)
                .when("uniform", UNIFORM.and(dwords), "s*")
                .when("uniform-64-bit", UNIFORM.and(pairs), "s*", byUniformity(VectorIndexing::selectEveryElement))
                .when("uniform-index", on(3, SGPR).and(dwords), "vvvs")
                .when("uniform-index-64-bit", on(3, SGPR).and(pairs), "vvvs", byUniformity(VectorIndexing::insertPair))
                .when("divergent-index", registers, "v*", byUniformity(VectorIndexing::selectEveryElement));
    }

    private static void floats(MappingTable table) {
        BankCondition scalar = SCALAR_FLOATS.and(type(0, S16, S32));
        table.of("float-min-max", G_FMINNUM_IEEE, G_FMAXNUM_IEEE).when("uniform", scalar, "s*");
        table.of("strict-multiply-add", G_STRICT_FMA)
                .when("uniform-packed", SCALAR_FLOATS.and(type(0, V2S16)), "s*", UniformPieces::unpackHalfFloats);
        table.of("float-compare", G_FCMP)
                .when("uniform", SCALAR_FLOATS.and(type(2, S16, S32)), "s*", UniformBooleans::widenConditions);
        BankCondition fromDword = scalar.and(type(1, S32));
        table.of("float-to-integer", G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT)
                .when("uniform", fromDword.or(SCALAR_FLOATS.and(type(0, S32)).and(type(1, S16))), "ss");
        table.of("rounding-conversion", G_SITOFP, G_UITOFP, G_INTRINSIC_FPTRUNC_ROUND)
                .when("uniform", fromDword, "ss");
        table.of("float-extreme", G_FMINIMUM, G_FMAXIMUM)
                .when("vector-unit", feature("gfx12-insts").not(), "v*");
        table.of("vector-float", G_FEXP2, G_FLOG2, G_INTRINSIC_ROUNDEVEN).always("vv");
    }

    private static void memory(MappingTable table) {
        table.of("atomic", MemoryMappings.ATOMICS.toArray(new Opcode[0])).always("v*");
        table.of("buffer-store", G_AMDGPU_BUFFER_STORE).always("vwvvw");
        table.of("scalar-buffer-load", MemoryMappings.SCALAR_BUFFER_LOADS.toArray(new Opcode[0]))
                .when("divergent", BankCondition.SCALAR_SOURCES.not(), "v==", ScalarBufferLoads::toVectorLoadsAlike);
        table.of("call", G_SI_CALL).always("-=", Calls::loopOverCallFrames);
    }

    private static void intrinsics(MappingTable table) {
        table.ofIntrinsics("bit-field", "sbfe ubfe")
                .when("uniform", UNIFORM.and(type(0, S32, S64)), "s*", BitFields::onScalarUnitByCopies);
        table.ofIntrinsics("either-unit", "sffbh wqm softwqm wwm strict.wwm strict.wqm")
                .when("uniform", UNIFORM.and(type(0, LLT.S1).not()), "ss");
        table.ofIntrinsics("asynchronous-copy", "global.load.async.to.lds. global.store.async.")
                .always("vv");
        table.ofIntrinsics("cluster-load", "cluster.load.").always("v=f");
        table.ofIntrinsics("cluster-copy", "cluster.load.async.").always("vvf");
        table.ofIntrinsics("transposing-load", "global.load.tr.").always("v=");
        table.ofIntrinsics("wave-condition", "s.barrier.signal.isfirst").always("s", UniformBooleans::widenConditions);
        BankCondition needsLoop = BankCondition.of(
                        load -> Banks.of(load.reg(1)) != SGPR || Banks.of(load.reg(load.explicitCount() - 3)) != SGPR,
                        "the resource or the wave's offset differs between lanes",
                        "the resource and the wave's offset are uniform")
                .and(BankCondition.corrected(Correction.BUFFER_STORE_WATERFALL));
        table.ofIntrinsics("buffer-to-lds", IntrinsicMappings.BUFFER_TO_LDS)
                .when("loop", needsLoop, "wfv*w")
                .otherwise("without-loop", "=fv*=");
    }
}
