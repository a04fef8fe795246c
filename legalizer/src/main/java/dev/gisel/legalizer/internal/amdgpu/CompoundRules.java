package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.legalizer.internal.action.Reductions;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Operations that are a few simpler ones on every GPU: reductions, three-way compares, distances and averages. */
final class CompoundRules {
    private CompoundRules() {}

    static void define(RuleTable rules) {
        rules.of(Reductions.opcodes())
                .unknownToLlvm(G_VECREDUCE_FADD, G_VECREDUCE_SEQ_FADD, G_VECREDUCE_SEQ_FMUL)
                .lower("combine-the-elements");
        rules.of(G_SCMP, G_UCMP, G_ABDS, G_ABDU, G_UAVGFLOOR, G_UAVGCEIL, G_SAVGFLOOR, G_SAVGCEIL)
                .unknownToLlvm()
                .scalarize("one-element-at-a-time", 0)
                .lower("by-simpler-operations");
    }
}
