package dev.gisel.legalizer.internal.artifact;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.List;
import java.util.function.BiConsumer;

/** Cancels artifacts, the glue that actions leave between types, against the artifacts that feed them. */
public final class ArtifactCombiner {
    private final Site site;
    private final Casts casts;
    private final Splits splits;
    private final Joins joins;

    /** The listener hears each combine's name, and its artifact, before anything changes. */
    public ArtifactCombiner(Rewriter rewriter, BiConsumer<String, Instr> onCombine) {
        site = new Site(rewriter, onCombine);
        BitOrigins origins = new BitOrigins(rewriter);
        casts = new Casts(site, origins);
        splits = new Splits(site, origins);
        joins = new Joins(site, origins);
    }

    public static boolean isArtifact(Instr instr) {
        return switch (instr.generic()) {
            case G_TRUNC, G_ZEXT, G_SEXT, G_ANYEXT -> true;
            case G_MERGE_VALUES, G_UNMERGE_VALUES, G_CONCAT_VECTORS, G_BUILD_VECTOR, G_EXTRACT, G_INSERT -> true;
            default -> false;
        };
    }

    /** Returns true if the artifact is needed no more. Artifacts that may now combine are reported as changed. */
    public boolean combine(Instr artifact) {
        boolean replaced =
                switch (artifact.generic()) {
                    case G_ANYEXT, G_ZEXT, G_SEXT -> casts.extension(artifact);
                    case G_TRUNC -> truncation(artifact);
                    case G_UNMERGE_VALUES -> splits.unmerge(artifact);
                    case G_EXTRACT -> splits.extract(artifact);
                    case G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS -> join(artifact);
                    default -> false;
                };
        wakeReaders();
        return replaced;
    }

    /** Whether the artifact reads something that a combine could see through. */
    public static boolean mayCombine(Instr artifact) {
        Instr source = Values.defThroughCopies(artifact.reg(artifact.defCount()));
        return source != null && (isArtifact(source) || source.is(G_CONSTANT) || source.is(G_IMPLICIT_DEF));
    }

    /** The last resort for an artifact that no rule mends and nothing cancels. Returns whether it changed. */
    public boolean rescue(Instr artifact) {
        return switch (artifact.generic()) {
            case G_ANYEXT, G_ZEXT, G_SEXT ->
                casts.extendToWholeRegisters(artifact) || casts.truncateInsteadOfExtracting(artifact);
            case G_MERGE_VALUES -> joins.dropUnreadParts(artifact);
            case G_UNMERGE_VALUES -> splits.splitTruncatedElements(artifact);
            case G_BUILD_VECTOR -> cancelAgainstReaders(artifact.reg(0));
            default -> false;
        };
    }

    /** A vector that folding has made comes through a copy, whose readers no one has woken. */
    private boolean cancelAgainstReaders(Reg vector) {
        boolean cancelled = false;
        for (Operand use : vector.uses()) {
            Instr reader = use.instr();
            if (reader.isInserted() && reader.is(G_UNMERGE_VALUES) && combine(reader)) {
                reader.erase();
                cancelled = true;
            } else if (reader.is(Generic.COPY) && reader.reg(0).isVirtual()) {
                cancelled |= cancelAgainstReaders(reader.reg(0));
            }
        }
        return cancelled;
    }

    // A truncation that stays may be legal, so only its readers can still get rid of it.
    private boolean truncation(Instr trunc) {
        boolean replaced = casts.truncation(trunc);
        if (!replaced) {
            site.redefined.add(trunc.reg(0));
        }
        return replaced;
    }

    private boolean join(Instr join) {
        for (Operand use = join.reg(0).firstUse(); use != null; use = use.nextOfRegister()) {
            if (use.instr().is(G_UNMERGE_VALUES) || use.instr().is(G_TRUNC)) {
                site.redefined.add(join.reg(0));
                break;
            }
        }
        return joins.join(join);
    }

    private void wakeReaders() {
        List<Reg> pending = site.redefined;
        while (!pending.isEmpty()) {
            Reg reg = pending.remove(pending.size() - 1);
            for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
                Instr reader = use.instr();
                switch (reader.generic()) {
                    case G_ANYEXT, G_ZEXT, G_SEXT, G_TRUNC, G_UNMERGE_VALUES, G_EXTRACT, G_BUILD_VECTOR ->
                        reader.changed();
                    default -> {
                        if (Site.handsOn(reader)) {
                            pending.add(reader.reg(0));
                        }
                    }
                }
            }
        }
    }
}
