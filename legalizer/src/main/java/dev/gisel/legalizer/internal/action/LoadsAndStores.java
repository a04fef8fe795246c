package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;
import static dev.gisel.legalizer.internal.rule.TypeMath.ceilPow2;
import static dev.gisel.legalizer.internal.rule.TypeMath.roundUp;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** The actions on loads, extending loads and stores. Operand 0 is the value and operand 1 the address. */
final class LoadsAndStores {
    private LoadsAndStores() {}

    static void define(ActionTable actions) {
        actions.widen(LoadsAndStores::widen, G_LOAD, G_SEXTLOAD, G_ZEXTLOAD, G_STORE)
                .narrow(LoadsAndStores::narrow, G_LOAD, G_SEXTLOAD, G_ZEXTLOAD, G_STORE)
                .fewerElements((b, instr, index, part) -> split(b, instr, part), G_LOAD, G_STORE)
                .moreElements(LoadsAndStores::pad, G_LOAD, G_STORE)
                .bitcast(LoadsAndStores::bitcast, G_LOAD, G_STORE)
                .lower(LoadsAndStores::lower, G_LOAD, G_SEXTLOAD, G_ZEXTLOAD, G_STORE);
    }

    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 0 && instr.type(0).isScalar(), "only a scalar value can be widened");
        if (instr.is(G_STORE)) {
            b.widenSource(instr, 0, type, instr.type(0) == S1 ? G_ZEXT : G_ANYEXT);
        } else {
            b.widenResult(instr, 0, type);
        }
        instr.changed();
    }

    private static void pad(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (instr.is(G_STORE)) {
            b.padSource(instr, 0, type);
        } else {
            b.padResult(instr, 0, type);
        }
        instr.changed();
    }

    private static void bitcast(Rewriter b, Instr instr, int typeIndex, LLT type) {
        MemOperand access = instr.memOperand();
        Refusal.unless(access.type().size() == type.size(), "the value is not as large as the memory");
        if (instr.type(0).isPointer() && b.corrects(Correction.VALID_CASTS)) {
            // A pointer is first an integer, which the rules then take up again.
            LLT integer = LLT.scalar(type.size());
            if (instr.is(G_STORE)) {
                b.convertSource(instr, 0, integer, G_PTRTOINT);
            } else {
                b.convertResult(instr, 0, integer, G_INTTOPTR);
            }
        } else if (instr.is(G_STORE)) {
            b.bitcastSource(instr, 0, type);
        } else {
            b.bitcastResult(instr, 0, type);
        }
        instr.setMemOperand(access.withType(type).withMetadata(access.aliasInfo(), ""));
        instr.changed();
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Reg value = instr.reg(0);
        MemOperand access = instr.memOperand();
        Refusal.unless(typeIndex == 0 && !value.type().isVector(), "only a scalar value can be narrowed");
        int bits = access.type().size();
        int rest = bits % type.size();
        boolean oddEnd = bits % 8 != 0 || (instr.is(G_STORE) && rest > 16 && rest % 32 != 0);
        if (bits > type.size()) {
            if (instr.is(G_SEXTLOAD) || instr.is(G_ZEXTLOAD) || type.size() % 8 != 0) {
                lower(b, instr);
            } else if (oddEnd || bits != value.size()) {
                splitWithShortEnd(b, instr, type);
            } else {
                split(b, instr, type);
            }
        } else if (instr.is(G_STORE)) {
            b.store(b.trunc(b.function().newReg(type), value), instr.reg(1), access);
            instr.erase();
        } else {
            Reg loaded = b.load(bits == type.size() ? G_LOAD : instr.opcode(), type, instr.reg(1), access);
            b.emit(instr.is(G_LOAD) ? G_ANYEXT : instr.is(G_ZEXTLOAD) ? G_ZEXT : G_SEXT, value, loaded);
            instr.erase();
        }
    }

    /** Accesses the value in parts of a type, and then what is left. */
    private static void split(Rewriter b, Instr instr, LLT part) {
        Reg value = instr.reg(0);
        MemOperand access = instr.memOperand();
        if (part.size() % 8 != 0 || value.size() % 8 != 0 || access.type().size() != value.size()) {
            packElements(b, instr);
            return;
        }
        requireDivisible(access);
        if (instr.is(G_STORE)) {
            int offset = 0;
            for (Reg piece : Parts.split(b, value, part).all()) {
                b.store(piece, Addresses.plus(b, instr.reg(1), offset), access.slice(offset, Kinds.of(piece)));
                offset += piece.size() / 8;
            }
        } else {
            List<Reg> pieces = new ArrayList<>();
            for (int done = 0; done < value.size(); done += part.size()) {
                int left = value.size() - done;
                LLT type = left >= part.size()
                        ? part
                        : part.isVector() ? Kinds.of(value).withCount(left / part.elementSize()) : LLT.scalar(left);
                pieces.add(
                        b.load(G_LOAD, type, Addresses.plus(b, instr.reg(1), done / 8), access.slice(done / 8, type)));
            }
            Parts.join(b, value, pieces);
        }
        instr.erase();
    }

    /** Accesses whole parts, the last with less memory, since a piece of an odd size fits no merge or unmerge. */
    private static void splitWithShortEnd(Rewriter b, Instr instr, LLT part) {
        MemOperand access = instr.memOperand();
        requireDivisible(access);
        int bits = access.type().size();
        LLT whole = LLT.scalar(roundUp(bits, part.size()));
        List<Reg> pieces =
                instr.is(G_STORE) ? b.unmerge(part, b.extOrTrunc(G_ANYEXT, whole, instr.reg(0))) : new ArrayList<>();
        for (int done = 0; done < bits; done += part.size()) {
            MemOperand slice = access.slice(
                    done / 8, bits - done < part.size() ? Types.like(instr.reg(0), LLT.scalar(bits - done)) : part);
            Reg address = Addresses.plus(b, instr.reg(1), done / 8);
            if (instr.is(G_STORE)) {
                b.store(pieces.get(done / part.size()), address, slice);
            } else {
                pieces.add(b.load(G_LOAD, part, address, slice));
            }
        }
        if (instr.is(G_LOAD)) {
            b.extOrTrunc(G_ANYEXT, instr.reg(0), b.merge(whole, pieces));
        }
        instr.erase();
    }

    private static void requireDivisible(MemOperand access) {
        Refusal.unless(!access.isAtomic(), "an atomic access cannot be made in parts");
    }

    private static void lower(Rewriter b, Instr instr) {
        LLT memory = instr.memOperand().type();
        Refusal.unless(memory.isValid(), "the size of the access is unknown");
        if (instr.type(0).isVector() && instr.type(0).size() == memory.size()) {
            split(b, instr, Kinds.of(instr, 0).element());
            return;
        }
        if (memory.isVector()) {
            packElements(b, instr);
            return;
        }
        Refusal.unless(!instr.type(0).isVector(), "the value is a vector and the memory is not");
        if (memory.size() % 8 != 0) {
            roundToBytes(b, instr);
        } else {
            splitInTwo(b, instr, memory.size());
        }
        instr.erase();
    }

    /** Accesses a vector as one integer, in which the elements lie bit to bit. */
    private static void packElements(Rewriter b, Instr instr) {
        MemOperand access = instr.memOperand();
        LLT memory = access.type();
        LLT type = instr.type(0);
        Refusal.unless(
                memory.isVector()
                        && type.count() >= memory.count()
                        && type.element().isScalar(),
                "the value does not have the elements of the memory");
        LLT packed = Types.integer(LLT.scalar(memory.size()));
        MemOperand whole = access.slice(0, packed);
        long stride = memory.elementSize();
        if (instr.is(G_STORE)) {
            List<Reg> elements = b.unmerge(type.element(), instr.reg(0));
            Reg bits = b.constant(packed, 0);
            for (int index = 0; index < memory.count(); index++) {
                Reg element = b.zext(packed, b.extOrTrunc(G_ANYEXT, memory.element(), elements.get(index)));
                bits = b.or(packed, bits, b.shl(packed, element, b.constant(packed, index * stride)));
            }
            b.store(bits, instr.reg(1), whole);
        } else {
            Reg bits = b.load(G_LOAD, packed, instr.reg(1), whole);
            Generic extension = instr.is(G_LOAD) ? G_ANYEXT : instr.is(G_ZEXTLOAD) ? G_ZEXT : G_SEXT;
            List<Reg> elements = new ArrayList<>();
            for (int index = 0; index < memory.count(); index++) {
                Reg shifted = index == 0 ? bits : b.lshr(packed, bits, b.constant(S32, index * stride));
                elements.add(b.extOrTrunc(extension, type.element(), b.trunc(memory.element(), shifted)));
            }
            while (elements.size() < type.count()) {
                elements.add(b.undef(type.element()));
            }
            b.buildVector(instr.reg(0), elements);
        }
        instr.erase();
    }

    /** Accesses whole bytes. The spare bits are stored as zeros, which loads rely on. */
    private static void roundToBytes(Rewriter b, Instr instr) {
        Reg value = instr.reg(0);
        int bits = instr.memOperand().type().size();
        LLT bytes = instr.is(G_STORE)
                ? Types.integer(LLT.scalar(roundUp(bits, 8)))
                : Types.like(instr.memOperand().typeWithKind(), LLT.scalar(roundUp(bits, 8)));
        MemOperand access = instr.memOperand().slice(0, bytes);
        boolean grows = bytes.size() > value.size();
        LLT type = grows ? bytes : Kinds.of(value);
        if (instr.is(G_STORE)) {
            b.store(b.zextInReg(type, grows ? b.anyext(type, value) : value, bits), instr.reg(1), access);
            return;
        }
        Reg loaded = grows ? b.function().newReg(type) : value;
        if (instr.is(G_SEXTLOAD)) {
            b.sextInReg(loaded, b.load(G_LOAD, type, instr.reg(1), access), bits);
        } else if (instr.is(G_ZEXTLOAD) || type.size() == bytes.size()) {
            // Above the loaded bytes, only a zero-extending load leaves zeros.
            boolean extend = type.size() != bytes.size() && b.corrects(Correction.ZERO_EXTENDING_LOAD);
            Reg raw = b.load(extend ? G_ZEXTLOAD : G_LOAD, type, instr.reg(1), access);
            b.instr(G_ASSERT_ZEXT).addDef(loaded).addUse(raw).addImm(bits);
        } else {
            b.load(G_LOAD, loaded, instr.reg(1), access);
        }
        if (grows) {
            b.trunc(value, loaded);
        }
    }

    /** Accesses the largest smaller power of two, and then the rest. */
    private static void splitInTwo(Rewriter b, Instr instr, int bits) {
        MemOperand access = instr.memOperand();
        if (access.isAtomic() && b.corrects(Correction.WHOLE_ATOMICS)) {
            requireDivisible(access);
        }
        Refusal.unless(bits > 8, "a byte cannot be split");
        int lowBits = ceilPow2(bits) / 2;
        MemOperand low = access.slice(0, LLT.scalar(lowBits));
        MemOperand high = access.slice(lowBits / 8, LLT.scalar(bits - lowBits));
        Reg value = instr.reg(0);
        Reg address = instr.reg(1);
        if (instr.is(G_STORE)) {
            LLT wide = Types.integer(LLT.scalar(ceilPow2(bits)));
            Reg integer = value.type().isPointer() ? b.cast(LLT.scalar(value.size()), value) : value;
            Reg whole = b.extOrTrunc(G_ANYEXT, wide, integer);
            Reg upper = b.lshr(wide, whole, b.constant(wide, lowBits));
            Reg highAddress = Addresses.offsetInto(b, address.type(), address, lowBits / 8);
            b.store(whole, address, low);
            b.store(upper, highAddress, high);
            return;
        }
        LLT wide = Types.like(value, LLT.scalar(ceilPow2(value.size())));
        Reg lower = b.load(G_ZEXTLOAD, wide, address, low);
        Reg offset = b.constant(Types.like(value, LLT.scalar(address.size())), lowBits / 8);
        Reg upper =
                b.load(instr.opcode(), wide, Addresses.offsetInto(b, b.regFor(address.type()), address, offset), high);
        Reg shifted = b.shl(wide, upper, b.constant(wide, lowBits));
        if (wide.plain() == value.type()) {
            b.or(value, shifted, lower);
        } else if (value.type().isScalar()) {
            b.trunc(value, b.or(wide, shifted, lower));
        } else {
            Reg joined = b.or(wide, shifted, lower);
            b.cast(value, wide.size() == value.size() ? joined : b.trunc(LLT.scalar(value.size()), joined));
        }
    }
}
