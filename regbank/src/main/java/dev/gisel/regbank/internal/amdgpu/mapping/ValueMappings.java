package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SPONENTRY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_WAVE_ADDRESS;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_WHOLE_WAVE_FUNC_RETURN;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_WHOLE_WAVE_FUNC_SETUP;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_SI_CALL;
import static dev.gisel.gmir.internal.amdgpu.Banks.AGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ALIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BLOCK_ADDR;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_GLOBAL_VALUE;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_READCYCLECOUNTER;
import static dev.gisel.gmir.internal.ir.Generic.G_READSTEADYCOUNTER;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.PHI;
import static dev.gisel.gmir.internal.ir.Generic.REG_SEQUENCE;
import static dev.gisel.regbank.internal.amdgpu.lower.VectorIndexing.inOrder;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.ALL_SCALAR;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.SCALAR_SOURCES;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.on;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.size;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.type;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.regbank.internal.amdgpu.lanes.DivergentFlow;
import dev.gisel.regbank.internal.amdgpu.lower.Booleans;
import dev.gisel.regbank.internal.amdgpu.lower.Calls;
import dev.gisel.regbank.internal.amdgpu.lower.Halves;
import dev.gisel.regbank.internal.amdgpu.lower.VectorIndexing;
import java.util.ArrayList;
import java.util.List;

/** Mappings of what makes, moves, takes apart or chooses values without computing on them. */
final class ValueMappings {
    private static final BankCondition RESULT_HAS_BANK =
            BankCondition.of(instr -> Banks.of(instr.reg(0)) != null, instr -> BankCondition.whereIs(instr.reg(0)));

    private ValueMappings() {}

    static void addTo(MappingTable table) {
        constants(table);
        copies(table);
        phis(table);
        aggregates(table);
        indexing(table);
        choices(table);
    }

    private static void constants(MappingTable table) {
        table.of("constant", G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF, G_GLOBAL_VALUE, G_FRAME_INDEX)
                .always("s", Booleans::widenConstant)
                .orIfCheaper("lane-mask", type(0, S1), "c", null)
                .orIfCheaper("vector", on(0, VGPR), "v", Booleans::widenConstant)
                .orIfChosen("lane-mask", on(0, VCC), "c", null)
                .orIfChosen("vector", on(0, VGPR), "v", Booleans::widenConstant);
        table.of(
                        "wave-value",
                        G_BLOCK_ADDR,
                        G_READCYCLECOUNTER,
                        G_READSTEADYCOUNTER,
                        G_AMDGPU_WAVE_ADDRESS,
                        G_AMDGPU_SPONENTRY)
                .always("s*");
        table.of("whole-wave-mask", G_AMDGPU_WHOLE_WAVE_FUNC_SETUP, G_AMDGPU_WHOLE_WAVE_FUNC_RETURN)
                .always("c");
    }

    private static void copies(MappingTable table) {
        BankCondition physicalBoolean = BankCondition.of(
                instr -> instr.type(0) == S1 && instr.reg(1).isPhysical(),
                unused -> "a boolean in a physical register is a lane mask");
        BankCondition leavesLoop = BankCondition.of(
                copy -> DivergentFlow.of(copy.function()).keepsChangingScalar(copy),
                "lanes leave its loop at different times",
                "all lanes read the same round's value");
        table.of("copy", COPY)
                .when("as-given", RESULT_HAS_BANK, "--")
                .when("lane-mask", physicalBoolean, "c-")
                .when("leaves-loop", leavesLoop.and(BankCondition.corrected(Correction.LOOP_EXIT_VALUE)), "v-")
                .otherwise("like-source", "o-");
        table.of("freeze", G_FREEZE)
                .when("vector", on(0, VGPR), "vv")
                .when("lane-mask", on(0, VCC), "cc")
                .otherwise("like-source", "oo");
        table.of("hint", G_ASSERT_ZEXT, G_ASSERT_SEXT, G_ASSERT_ALIGN).always("o-");
        table.of("same-bits", G_BITCAST, G_INTTOPTR, G_PTRTOINT, G_TRUNC, G_EXTRACT)
                .always("oo");
    }

    private static void phis(MappingTable table) {
        BankCondition alreadyLowered =
                BankCondition.of(phi -> phi.is(PHI), "it is a machine phi", "it is a generic phi");
        BankCondition divergentJoin = BankCondition.of(
                phi -> Banks.of(phi.reg(0)) == null
                        && DivergentFlow.of(phi.function()).joinsLanes(phi),
                "lanes arrive by different ways",
                "all lanes arrive by one way");
        table.of("phi", G_PHI, PHI)
                .when("as-given", alreadyLowered.and(RESULT_HAS_BANK), "-*")
                .when("lane-mask", phiOn(VCC), "c-*", ValueMappings::lowerPhi)
                .when(
                        "divergent-join",
                        phiOn(SGPR).and(divergentJoin).and(BankCondition.corrected(Correction.DIVERGENT_JOIN)),
                        "v-*",
                        ValueMappings::lowerPhi)
                .when("scalar", phiOn(SGPR), "s-*", ValueMappings::lowerPhi)
                .when("accumulator", phiOn(AGPR), "a-*", ValueMappings::lowerPhi)
                .otherwise("vector", "v-*", ValueMappings::lowerPhi);
    }

    private static void lowerPhi(Instr phi) {
        if (phi.is(G_PHI) && phi.type(0) == S1) {
            Booleans.lowerPhi(phi);
        }
    }

    private static BankCondition phiOn(Banks bank) {
        return BankCondition.of(phi -> phiBank(phi) == bank, phi -> {
            List<String> incoming = new ArrayList<>();
            for (int index = 1; index < phi.operandCount(); index += 2) {
                incoming.add(BankCondition.whereIs(phi.reg(index)));
            }
            return String.join(", ", incoming);
        });
    }

    /** A value that comes round a loop has no bank yet, and may turn out to differ between lanes. */
    private static Banks phiBank(Instr phi) {
        Banks joined = Banks.of(phi.reg(0));
        for (int index = 1; index < phi.operandCount(); index += 2) {
            Banks incoming = Banks.of(phi.reg(index));
            if (incoming == null || incoming == VGPR) {
                return VGPR;
            }
            joined = joined == null || joined == incoming ? incoming : joined == VCC || incoming == VCC ? VCC : VGPR;
        }
        return joined == null ? VGPR : joined;
    }

    private static void aggregates(MappingTable table) {
        table.of("aggregate", G_MERGE_VALUES, G_UNMERGE_VALUES, G_CONCAT_VECTORS, G_INSERT)
                .always("j*");
        table.of("build-vector", G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC)
                .when("packed", type(0, V2S16), "j==")
                .otherwise("of-registers", "j*");
        table.of("register-sequence", REG_SEQUENCE)
                .when("scalar", SCALAR_SOURCES, "s-*")
                .otherwise("vector", "v-*");
        table.of("shuffle", G_SHUFFLE_VECTOR).when("scalar", ALL_SCALAR, "s*").otherwise("vector", "x*");
    }

    private static void indexing(MappingTable table) {
        BankCondition selects = BankCondition.of(
                VectorIndexing::prefersSelects,
                "the index is not scalar or the vector is short",
                "the hardware can index the vector");
        table.of("extract-element", G_EXTRACT_VECTOR_ELT)
                .when("scalar-selects", SCALAR_SOURCES.and(selects), "sss", inOrder(VectorIndexing::selectElement))
                .when("scalar", SCALAR_SOURCES, "sss")
                .when("selects", selects, "v==", inOrder(VectorIndexing::selectElement))
                .when("two-dwords", size(0, 64), "v==", inOrder(VectorIndexing::extractPair))
                .when("vector", SCALAR_SOURCES.not(), "v=w");
        table.of("insert-element", G_INSERT_VECTOR_ELT)
                .when("scalar-selects", ALL_SCALAR.and(selects), "s*", inOrder(VectorIndexing::selectEveryElement))
                .when("scalar", ALL_SCALAR, "s*")
                .when("selects", selects, "vv==", inOrder(VectorIndexing::selectEveryElement))
                .when("two-dwords", size(2, 64), "vv==", inOrder(VectorIndexing::insertPair))
                .when("vector", ALL_SCALAR.not(), "vv=w");
    }

    private static void choices(MappingTable table) {
        table.of("select", G_SELECT)
                .when("scalar", SCALAR_SOURCES, "s*", Booleans::widenScalarConditions)
                .when("halves", SCALAR_SOURCES.not().and(size(0, 64)), "vc==", Halves::select)
                .when("vector", SCALAR_SOURCES.not(), "vcvv")
                .orIfCheaper("vector", size(0, 64).not(), "vcvv", null);
        table.of("branch", G_BRCOND)
                .when("scalar", SCALAR_SOURCES, "s", Booleans::widenScalarConditions)
                .otherwise("lane-mask", "c");
        table.of("call", G_SI_CALL).always("-=", Calls::loopOverCallees);
    }
}
