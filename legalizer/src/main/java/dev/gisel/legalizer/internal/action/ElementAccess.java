package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.module.Frame;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Extracting and inserting one element of a vector, at an index that need not be constant. */
final class ElementAccess {
    private static final Generic[] OPCODES = {G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT};

    private final Rewriter b;
    private final Instr instr;
    private final boolean inserts;
    private final Reg vector;
    private final Reg index;

    private ElementAccess(Rewriter b, Instr instr) {
        this.b = b;
        this.instr = instr;
        inserts = instr.is(G_INSERT_VECTOR_ELT);
        vector = instr.reg(1);
        index = instr.reg(inserts ? 3 : 2);
    }

    static void define(ActionTable actions) {
        actions.widen((b, instr, typeIndex, type) -> new ElementAccess(b, instr).widen(typeIndex, type), OPCODES)
                .narrow((b, instr, typeIndex, type) -> new ElementAccess(b, instr).narrow(typeIndex, type), OPCODES)
                .moreElements((b, instr, typeIndex, type) -> new ElementAccess(b, instr).pad(type), OPCODES)
                .fewerElements((b, instr, typeIndex, type) -> new ElementAccess(b, instr).split(type), OPCODES)
                .bitcast((b, instr, typeIndex, type) -> new ElementAccess(b, instr).bitcast(type), OPCODES)
                .lower((b, instr) -> new ElementAccess(b, instr).lower(), OPCODES);
    }

    private void widen(int typeIndex, LLT type) {
        if (typeIndex == 2) {
            b.widenSource(instr, instr.operandCount() - 1, type, G_ZEXT);
        } else {
            LLT wide = vector.type().withElement(type.element());
            b.widenSource(instr, 1, wide, G_ANYEXT);
            if (inserts) {
                b.widenSource(instr, 2, wide.element(), G_ANYEXT);
            }
            b.widenResult(instr, 0, inserts ? wide : wide.element());
        }
        instr.changed();
    }

    private void narrow(int typeIndex, LLT type) {
        if (typeIndex != 2) {
            widenOddElements("only its index can be narrowed");
            return;
        }
        b.narrowSource(instr, instr.operandCount() - 1, type);
        instr.changed();
    }

    /** Gives each element whole registers, or refuses for the reason if it has them. */
    private void widenOddElements(String reason) {
        LLT element = vector.type().element();
        int size = Math.max(32, TypeMath.ceilPow2(element.size()));
        Refusal.unless(element.isScalar() && size != element.size(), reason);
        b.require(Correction.ODD_ELEMENT_INDEX);
        widen(0, LLT.scalar(size));
    }

    private void pad(LLT type) {
        b.padSource(instr, 1, type);
        if (inserts) {
            b.padResult(instr, 0, type);
        }
        instr.changed();
    }

    private void split(LLT part) {
        Bits constant = Values.constant(index);
        if (constant == null || !part.isVector()) {
            lower();
            return;
        }
        LLT whole = Kinds.of(vector);
        int position = constant.atMost(whole.count());
        if (position == whole.count()) {
            b.undef(instr.reg(0));
            instr.erase();
            return;
        }
        List<Reg> parts = Parts.regroup(b, whole, part, Parts.splitToCommon(b, vector, part, whole), G_ANYEXT);
        int chosen = position / part.count();
        Reg within = b.constant(index.type(), position % part.count());
        if (inserts) {
            parts.set(chosen, b.emit(G_INSERT_VECTOR_ELT, part, parts.get(chosen), instr.reg(2), within));
            Parts.joinLow(b, instr.reg(0), part, parts);
        } else {
            b.emit(G_EXTRACT_VECTOR_ELT, instr.reg(0), parts.get(chosen), within);
        }
        instr.erase();
    }

    private void bitcast(LLT type) {
        int oldSize = vector.type().elementSize();
        int newSize = type.elementSize();
        if (newSize < oldSize && oldSize % newSize == 0) {
            if (inserts) {
                b.require(Correction.ODD_ELEMENT_INDEX);
            }
            bySmallerElements(b.bitcast(type, vector), oldSize / newSize);
        } else {
            if (newSize <= oldSize
                    || newSize % oldSize != 0
                    || !TypeMath.isPow2(newSize / oldSize)
                    || !TypeMath.isPow2(oldSize)) {
                widenOddElements("its elements do not divide those of " + type + " by a power of two");
                return;
            }
            byLargerElements(b.bitcast(type, vector), newSize / oldSize);
        }
        instr.erase();
    }

    private void bySmallerElements(Reg cast, int ratio) {
        LLT indexType = Kinds.of(index);
        LLT element = Kinds.of(cast).element();
        Reg base = b.mul(indexType, index, b.constant(indexType, ratio));
        List<Reg> pieces = inserts ? b.unmerge(element, instr.reg(2)) : new ArrayList<>();
        Reg updated = cast;
        for (int step = 0; step < ratio; step++) {
            Reg at = b.add(indexType, base, b.constant(indexType, step));
            if (inserts) {
                updated = b.emit(G_INSERT_VECTOR_ELT, Kinds.of(cast), updated, pieces.get(step), at);
            } else {
                pieces.add(b.emit(G_EXTRACT_VECTOR_ELT, element, cast, at));
            }
        }
        b.bitcast(instr.reg(0), inserts ? updated : b.buildVector(element.withCount(ratio), pieces));
    }

    private void byLargerElements(Reg cast, int ratio) {
        LLT indexType = Kinds.of(index);
        LLT wide = Kinds.of(cast).element();
        int size = vector.type().elementSize();
        Reg wideIndex = b.lshr(indexType, index, b.constant(indexType, TypeMath.log2(ratio)));
        Reg holder = cast.type().isVector() ? b.emit(G_EXTRACT_VECTOR_ELT, wide, cast, wideIndex) : cast;
        Reg place = b.and(indexType, index, b.constant(indexType, ratio - 1));
        Reg offset = b.shl(indexType, place, b.constant(indexType, TypeMath.log2(size)));
        if (!inserts) {
            b.trunc(instr.reg(0), b.lshr(wide, holder, offset));
            return;
        }
        Reg placed = b.shl(wide, b.zext(wide, instr.reg(2)), offset);
        Reg mask = b.shl(wide, b.constant(wide, Bits.lowOnes(wide.size(), size)), offset);
        Reg updated = b.or(wide, b.and(wide, holder, b.not(wide, mask)), placed);
        b.bitcast(
                instr.reg(0),
                cast.type().isVector()
                        ? b.emit(G_INSERT_VECTOR_ELT, Kinds.of(cast), cast, updated, wideIndex)
                        : updated);
    }

    private void lower() {
        Bits constant = Values.directConstant(index);
        int length = vector.type().count();
        if (constant == null && vector.type().elementSize() % 8 != 0) {
            widenOddElements("its elements are not whole bytes, so they cannot be indexed in memory");
            return;
        }
        if (constant == null) {
            throughStack();
        } else if (constant.atMost(length) == length) {
            b.undef(instr.reg(0));
        } else {
            List<Reg> elements = Parts.splitEvenly(b, vector, Kinds.of(vector).element());
            if (inserts) {
                elements.set(constant.atMost(length), instr.reg(2));
                b.merge(instr.reg(0), elements);
            } else {
                b.copy(instr.reg(0), elements.get(constant.atMost(length)));
            }
        }
        instr.erase();
    }

    private void throughStack() {
        LLT type = Kinds.of(vector);
        LLT element = type.element();

        Target target = b.function().target();
        int align = TypeMath.ceilPow2(type.bytes());
        String slot = Frame.of(b.function()).add(type.bytes(), align);
        int space = target.addressSpaceOf(slot);
        LLT pointer = LLT.pointer(space, target.pointerSize(space));
        Reg start = b.regFor(pointer);
        b.instr(G_FRAME_INDEX).addDef(start).add(Operand.symbol(Operand.Kind.FRAME_INDEX, slot, 0, ""));
        b.store(vector, start, MemOperand.of(MemOperand.STORE, type, new MemOperand.Pointer(slot, 0, space), align));

        LLT offsetType = LLT.scalar(pointer.size());
        Reg position = keptInside(type.count());
        position = position.type() == offsetType ? position : b.extOrTrunc(G_SEXT, offsetType, position);
        Reg address = b.ptrAdd(pointer, start, b.mul(offsetType, position, b.constant(offsetType, element.bytes())));
        MemOperand.Pointer somewhere = MemOperand.Pointer.unknown(space);
        int elementAlign = !TypeMath.isPow2(element.bytes()) && b.corrects(Correction.ELEMENT_ALIGNMENT)
                ? Integer.lowestOneBit(element.bytes())
                : TypeMath.ceilPow2(element.bytes());
        if (inserts) {
            b.store(instr.reg(2), address, MemOperand.of(MemOperand.STORE, element, somewhere, elementAlign));
            b.load(G_LOAD, instr.reg(0), start, MemOperand.of(MemOperand.LOAD, type, somewhere, align));
        } else {
            b.load(G_LOAD, instr.reg(0), address, MemOperand.of(MemOperand.LOAD, element, somewhere, elementAlign));
        }
    }

    /** An index past the end gives an undefined value, but must not touch other memory. */
    private Reg keptInside(int length) {
        LLT type = index.type();
        return b.emit(TypeMath.isPow2(length) ? G_AND : G_UMIN, type, index, b.constant(type, length - 1));
    }
}
