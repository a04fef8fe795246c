package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.legalizer.internal.rule.RuleTable;

/** Operations that are a few simpler ones on every GPU: reductions, three-way compares, distances and averages. */
final class CompoundRules {
    private CompoundRules() {}

    static void define(RuleTable rules) {
        rules.of(
                        G_VECREDUCE_ADD,
                        G_VECREDUCE_MUL,
                        G_VECREDUCE_AND,
                        G_VECREDUCE_OR,
                        G_VECREDUCE_XOR,
                        G_VECREDUCE_SMIN,
                        G_VECREDUCE_SMAX,
                        G_VECREDUCE_UMIN,
                        G_VECREDUCE_UMAX,
                        G_VECREDUCE_FADD,
                        G_VECREDUCE_FMUL,
                        G_VECREDUCE_FMIN,
                        G_VECREDUCE_FMAX,
                        G_VECREDUCE_FMINIMUM,
                        G_VECREDUCE_FMAXIMUM,
                        G_VECREDUCE_SEQ_FADD,
                        G_VECREDUCE_SEQ_FMUL)
                .lower("combine-the-elements");
        rules.of(G_SCMP, G_UCMP, G_ABDS, G_ABDU, G_UAVGFLOOR, G_UAVGCEIL, G_SAVGFLOOR, G_SAVGCEIL)
                .scalarize("one-element-at-a-time", 0)
                .lower("by-simpler-operations");
    }
}
