package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import dev.gisel.rewrite.internal.match.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Makes a load as wide as what is read of it. */
final class Loads {
    /** A load moves past so many instructions at most. */
    private static final int MOST_PASSED = 20;

    private Loads() {}

    static boolean isLoad(Instr instr) {
        return instr.is(G_LOAD) || instr.is(G_ZEXTLOAD) || instr.is(G_SEXTLOAD);
    }

    private static boolean isPlain(MemOperand access) {
        return !access.isAtomic() && !access.has(MemOperand.VOLATILE);
    }

    /** A mask of the low bits, or a sign extension from them, becomes an extending load. */
    static Optional<Plan> loadLowBits(Instr reader, Bindings in) {
        Instr load = reader.reg(1).def();
        if (load == null || !isLoad(load) || !reader.reg(1).hasOneUse()) {
            return Optional.empty();
        }
        MemOperand access = load.memOperand();
        int stored = access.type().size();
        int bits =
                reader.is(G_AND) ? lowOnes(reader.reg(2)) : load.is(G_LOAD) ? (int) Math.min(reader.imm(2), stored) : 0;
        if (bits < Byte.SIZE
                || Integer.bitCount(bits) != 1
                || bits > stored
                || bits >= reader.type(0).size()
                || (bits < stored && !isPlain(access))) {
            return Optional.empty();
        }
        Generic opcode = reader.is(G_AND) ? G_ZEXTLOAD : G_SEXTLOAD;
        MemOperand narrow = access.withType(isPlain(access) ? LLT.scalar(bits) : access.typeWithKind())
                .withMetadata("", "");
        if (!Plans.isAllowed(in, Query.of(opcode, load.type(0), load.type(1)).withMemory(narrow))) {
            return Optional.empty();
        }
        return Optional.of(b -> {
            b.replacing(load).load(opcode, reader.reg(0), load.reg(1), narrow);
            reader.erase();
            load.erase();
        });
    }

    /** Returns the width of a constant mask of low bits, and else 0. */
    private static int lowOnes(Reg reg) {
        Bits mask = Values.constant(reg);
        return mask != null && mask.countOnes() + mask.leadingZeros() == mask.width() ? mask.countOnes() : 0;
    }

    static Optional<Plan> loadElement(Instr extract, Bindings in) {
        Instr load = Plans.soleDef(extract.reg(1), G_LOAD);
        LLT element = extract.type(0);
        if (load == null || !isPlain(load.memOperand()) || element.size() % Byte.SIZE != 0 || !canMove(load, extract)) {
            return Optional.empty();
        }
        MemOperand whole = load.memOperand();
        int count = load.type(0).count();
        Bits index = Values.directConstant(extract.reg(2));
        MemOperand.Pointer pointer = MemOperand.Pointer.unknown(whole.addressSpace());
        MemOperand access = MemOperand.of(
                MemOperand.LOAD, Kinds.of(extract.reg(0)), pointer, MemOperand.alignAt(whole.align(), element.bytes()));
        if (whole.type().size() != load.type(0).size()
                || !Plans.isAllowed(in, Query.of(G_LOAD, element, load.type(1)).withMemory(access))
                || !Costs.of(in.subtarget()).isFastAccess(in.subtarget(), access)) {
            return Optional.empty();
        }
        return Plans.replacing(extract, b -> {
            Reg position = extract.reg(2);
            LLT type = Kinds.of(position);
            if (index == null) {
                position = b.emit(
                        Integer.bitCount(count) == 1 ? G_AND : G_UMIN, type, position, b.constant(type, count - 1));
            }
            LLT wide = type.withElementSize(load.type(1).size());
            position = wide.size() == type.size() ? position : b.extOrTrunc(G_SEXT, wide, position);
            Reg address = b.ptrAdd(load.type(1), load.reg(1), b.mul(wide, position, b.constant(wide, element.bytes())));
            b.load(G_LOAD, extract.reg(0), address, access);
        });
    }

    /** Whether a load reads the same in the place of a later instruction. */
    private static boolean canMove(Instr load, Instr place) {
        Instr passed = load;
        for (int count = 0; passed != null && passed != place && count <= MOST_PASSED; count++) {
            if (passed.is(OpcodeInfo.Trait.MAY_STORE)
                    || passed.is(OpcodeInfo.Trait.CALL)
                    || passed.is(OpcodeInfo.Trait.SIDE_EFFECTS)
                    || (!isLoad(passed) && !passed.isDebug() && DeadCode.hasEffects(passed))) {
                return false;
            }
            passed = passed.next();
        }
        return passed == place;
    }

    /** A load that gives the bits of a value from a position on. */
    private record Piece(Instr load, int position, Reg base, long offset) {}

    /** Neighbouring pieces that are shifted into place, in their order or the opposite one, are one load. */
    static Optional<Plan> loadWhole(Instr root, Bindings in) {
        int size = root.type(0).size();
        List<Piece> pieces = new ArrayList<>();
        if (!addPieces(root, pieces, size / Byte.SIZE)
                || pieces.size() % 2 != 0
                || size % (pieces.size() * Byte.SIZE) != 0) {
            return Optional.empty();
        }
        int each = size / pieces.size();
        pieces.sort(Comparator.comparingLong(Piece::offset));
        Piece lowest = pieces.get(0);
        boolean isSwapped = lowest.position != 0;
        Instr first = lowest.load;
        Instr last = lowest.load;
        for (int index = 0; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            if (piece.base != lowest.base
                    || piece.load.block() != first.block()
                    || piece.load.memOperand().type().size() != each
                    || piece.offset != lowest.offset + index
                    || piece.position != each * (isSwapped ? pieces.size() - 1 - index : index)) {
                return Optional.empty();
            }
            first = piece.load.isBefore(first) ? piece.load : first;
            last = last.isBefore(piece.load) ? piece.load : last;
        }
        MemOperand access = lowest.load.memOperand().withType(root.type(0)).withMetadata("", "");
        if (!canMove(first, last)
                || (isSwapped && !Plans.isAllowed(in, G_BSWAP, root.type(0)))
                || !Plans.isAllowed(
                        in, Query.of(G_LOAD, root.type(0), lowest.load.type(1)).withMemory(access))
                || !Costs.of(in.subtarget()).isFastAccess(in.subtarget(), access)
                || (each > Byte.SIZE && root.function().corrects(Correction.OVERLAPPING_LOADS))) {
            return Optional.empty();
        }
        Instr place = last;
        return Plans.replacing(root, b -> {
            Reg loaded = b.replacing(place)
                    .load(G_LOAD, isSwapped ? Kinds.of(root.reg(0)) : root.reg(0), lowest.load.reg(1), access);
            if (isSwapped) {
                b.emit(G_BSWAP, root.reg(0), loaded);
            }
        });
    }

    private static boolean addPieces(Instr union, List<Piece> pieces, int depthLeft) {
        for (Reg source : union.regs(1, 3)) {
            Instr def = source.def();
            if (def == null
                    || !source.hasOneUse()
                    || depthLeft == 0
                    || !(def.is(G_OR) ? addPieces(def, pieces, depthLeft - 1) : addPiece(def, pieces))) {
                return false;
            }
        }
        return true;
    }

    private static boolean addPiece(Instr def, List<Piece> pieces) {
        Bits amount = def.is(G_SHL) ? Values.constant(def.reg(2)) : null;
        Instr load = amount == null ? def : def.reg(1).def();
        if (load == null || !load.is(G_ZEXTLOAD) || !isPlain(load.memOperand())) {
            return false;
        }
        Instr sum = load.reg(1).def(G_PTR_ADD);
        Bits offset = sum == null ? null : Values.constant(sum.reg(2));
        int position = amount == null ? 0 : amount.atMost(Integer.MAX_VALUE);
        return pieces.add(
                sum == null || offset == null
                        ? new Piece(load, position, load.reg(1), 0)
                        : new Piece(load, position, sum.reg(1), offset.asSigned()));
    }
}
