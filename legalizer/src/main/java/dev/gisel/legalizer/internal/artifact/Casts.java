package dev.gisel.legalizer.internal.artifact;

import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Query;

/** Combines of extensions and truncations. Each returns whether the artifact is needed no more. */
final class Casts {
    private final Site site;
    private final Rewriter b;
    private final BitOrigins origins;

    Casts(Site site, BitOrigins origins) {
        this.site = site;
        this.b = site.b;
        this.origins = origins;
    }

    boolean extension(Instr ext) {
        Instr source = Values.defThroughCopies(ext.reg(1));
        if (source == null) {
            return false;
        }
        return switch (source.generic()) {
            case G_TRUNC ->
                ext.is(G_ANYEXT)
                        ? anyextOfTrunc(ext, source)
                        : ext.is(G_ZEXT) ? toMask(ext, source) : sextOfTrunc(ext, source);
            case G_SEXT -> ext.is(G_ZEXT) ? toMask(ext, source) : extendOnce(ext, source);
            case G_ZEXT -> ext.is(G_ZEXT) ? skipInnerZext(ext, source) : extendOnce(ext, source);
            case G_ANYEXT -> ext.is(G_ANYEXT) && extendOnce(ext, source);
            case G_CONSTANT -> resizeConstant(ext, source);
            case G_IMPLICIT_DEF -> extendUndefined(ext);
            case G_EXTRACT -> {
                // The rules would split this source by extending it.
                if (ext.type(0).size() > Long.SIZE && isOddAndWide(source.type(0))) {
                    truncateInsteadOfExtracting(ext);
                }
                yield false;
            }
            default -> false;
        };
    }

    /** No register holds such a value, though it is legal to extract one. */
    private static boolean isOddAndWide(LLT type) {
        return type.size() > 32 && type.size() % 32 != 0;
    }

    private boolean anyextOfTrunc(Instr ext, Instr trunc) {
        site.begin("anyext-of-trunc", ext);
        if (Kinds.match(Kinds.of(ext, 0), Kinds.of(trunc, 1))) {
            site.forward(ext.reg(0), trunc.reg(1));
        } else {
            b.extOrTrunc(G_ANYEXT, ext.reg(0), trunc.reg(1));
        }
        site.redefined.add(ext.reg(0));
        return true;
    }

    private boolean extendOnce(Instr outer, Instr inner) {
        site.begin("extend-once", outer);
        site.redefined.add(b.emit(inner.opcode(), outer.reg(0), inner.reg(1)));
        return true;
    }

    private boolean skipInnerZext(Instr outer, Instr inner) {
        site.begin("extend-once", outer);
        // Not through the builder's reuse, which would leave a copy where LLVM has a second extension.
        boolean isStale = outer.hasFlag(Flags.NNEG) && !inner.hasFlag(Flags.NNEG) && b.corrects(Correction.STALE_FLAGS);
        b.instr(G_ZEXT)
                .addDef(outer.reg(0))
                .addUse(inner.reg(1))
                .setFlags(isStale ? outer.flags() & ~Flags.NNEG : outer.flags());
        site.redefined.add(outer.reg(0));
        return true;
    }

    private boolean toMask(Instr zext, Instr source) {
        LLT type = Kinds.of(zext, 0);
        if (!b.isSupported(G_AND, type) || !site.supportsConstant(type)) {
            return false;
        }
        site.begin("zext-to-mask", zext);
        Reg wide = resized(source.reg(1), type, source.is(G_SEXT) ? G_SEXT : G_ANYEXT);
        Bits mask = Bits.lowOnes(type.elementSize(), source.type(0).elementSize());
        if (KnownBits.isZeroUnder(wide, mask.not())) {
            site.forward(zext.reg(0), wide);
        } else {
            b.and(zext.reg(0), wide, b.constant(type, mask));
        }
        return true;
    }

    private boolean sextOfTrunc(Instr sext, Instr trunc) {
        LLT type = Kinds.of(sext, 0);
        if (!b.isSupported(G_SEXT_INREG, type)) {
            return false;
        }
        site.begin("sext-of-trunc", sext);
        int bits = trunc.type(0).elementSize();
        Reg wide = resized(trunc.reg(1), type, G_ANYEXT);
        if (KnownBits.signBits(wide) > type.elementSize() - bits) {
            site.forward(sext.reg(0), wide);
        } else {
            b.sextInReg(sext.reg(0), wide, bits);
        }
        return true;
    }

    private Reg resized(Reg value, LLT type, Generic extension) {
        return Kinds.match(Kinds.of(value), type) ? value : b.extOrTrunc(extension, type, value);
    }

    private boolean resizeConstant(Instr cast, Instr constant) {
        if (!b.isLegal(G_CONSTANT, cast.type(0))) {
            return false;
        }
        site.begin("cast-of-constant", cast);
        Bits value = constant.operand(1).intConstant();
        int size = cast.type(0).size();
        site.redefined.add(
                b.constant(cast.reg(0), cast.is(G_ZEXT) ? value.zextOrTrunc(size) : value.sextOrTrunc(size)));
        return true;
    }

    private boolean extendUndefined(Instr ext) {
        LLT type = Kinds.of(ext, 0);
        if (ext.is(G_ANYEXT) ? !b.isLegal(G_IMPLICIT_DEF, type) : !site.supportsConstant(type)) {
            return false;
        }
        site.begin("extension-of-undefined", ext);
        site.forward(ext.reg(0), ext.is(G_ANYEXT) ? b.undef(type) : b.constant(type, 0));
        site.redefined.add(ext.reg(0));
        return true;
    }

    boolean extendToWholeRegisters(Instr ext) {
        LLT type = ext.type(0);
        LLT wide = LLT.scalar(Math.max(32, TypeMath.ceilPow2(type.size())));
        Rule rule = b.rules().decide(Query.of(ext));
        if (!type.isScalar()
                || type == wide
                || (rule != null && rule.action() == Action.UNSUPPORTED)
                || !b.corrects(Correction.ODD_EXTENSION)) {
            return false;
        }
        site.begin("extend-to-whole-registers", ext);
        b.widenResult(ext, 0, wide);
        ext.changed();
        return true;
    }

    boolean truncation(Instr trunc) {
        Instr source = Values.defThroughCopies(trunc.reg(1));
        if (source == null) {
            return false;
        }
        return switch (source.generic()) {
            case G_CONSTANT -> resizeConstant(trunc, source);
            case G_MERGE_VALUES -> truncOfMerge(trunc, source);
            case G_TRUNC -> {
                site.begin("truncate-once", trunc);
                site.redefined.add(b.trunc(trunc.reg(0), source.reg(1)));
                yield true;
            }
            case G_EXTRACT -> {
                if (truncToOrigin(trunc)) {
                    yield true;
                }
                if (isOddAndWide(source.type(0))) {
                    truncateInsteadOfExtracting(trunc);
                }
                yield false;
            }
            default -> truncToOrigin(trunc);
        };
    }

    private boolean truncOfMerge(Instr trunc, Instr merge) {
        Reg result = trunc.reg(0);
        LLT type = result.type();
        LLT part = merge.type(1);
        if (!type.isScalar() || !part.isScalar()) {
            return false;
        }
        boolean possible = type.size() < part.size()
                ? b.isSupported(G_TRUNC, type, part)
                : type == part || (type.size() % part.size() == 0 && b.isSupported(G_MERGE_VALUES, type, part));
        if (!possible) {
            return false;
        }
        site.begin("trunc-of-merge", trunc);
        if (type == part) {
            site.forward(result, merge.reg(1));
        } else if (type.size() < part.size()) {
            site.redefined.add(b.trunc(result, merge.reg(1)));
        } else {
            site.redefined.add(b.merge(result, merge.regs(1, 1 + type.size() / part.size())));
        }
        return true;
    }

    private boolean truncToOrigin(Instr trunc) {
        Reg origin = origins.earlierHolderOf(trunc.reg(0));
        if (origin == null) {
            return false;
        }
        site.begin("trunc-to-origin", trunc);
        site.forward(trunc.reg(0), origin);
        site.redefined.add(trunc.reg(0));
        return true;
    }

    /** An odd size may be extracted but not extended. As a truncation it cancels against the cast that reads it. */
    boolean truncateInsteadOfExtracting(Instr cast) {
        Instr extract = Values.defThroughCopies(cast.reg(1));
        if (extract == null
                || !extract.is(Generic.G_EXTRACT)
                || !extract.type(0).isScalar()
                || !extract.type(1).isScalar()
                || !b.corrects(Correction.ODD_EXTENSION)) {
            return false;
        }
        site.begin("truncate-instead-of-extracting", cast);
        b.before(cast);
        LLT type = Kinds.of(extract, 1);
        Reg low = extract.imm(2) == 0
                ? extract.reg(1)
                : b.lshr(type, extract.reg(1), b.constant(LLT.S32, extract.imm(2)));
        cast.setReg(1, b.trunc(Kinds.of(extract, 0), low));
        cast.changed();
        return true;
    }
}
