package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Limits;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.Frame;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.IrText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;

/** The names that a function's text gives to its registers and blocks. Registers are numbered as they first appear. */
final class Scope {
    private final MachineFunction function;
    private final List<Reg> regs;
    private final LongObjectHashMap<Reg> renumberedRegs = new LongObjectHashMap<>();
    private final Map<String, Reg> namedRegs = new HashMap<>();
    private final LongObjectHashMap<Block> blocks = new LongObjectHashMap<>();

    Scope(MachineFunction function) {
        this.function = function;
        this.regs = function.regs();
    }

    MachineFunction function() {
        return function;
    }

    Target target() {
        return function.target();
    }

    Reg numberedReg(long number) {
        if (number >= 0 && number < regs.size() && regs.get((int) number).writtenNumber() == number) {
            return regs.get((int) number);
        }
        Reg reg = renumberedRegs.get(number);
        if (reg == null) {
            reg = function.newNamedReg("");
            reg.setWrittenNumber(number);
            if (reg.number() != number) {
                renumberedRegs.put(number, reg);
            }
        }
        return reg;
    }

    /** Reads {@code %3}, {@code %name} or {@code $vgpr0}. */
    Reg register(Cursor in) {
        int start = in.position();
        if (in.accept('$')) {
            String name = in.word(false);
            Reg reg = name.equals("noreg") ? Reg.NONE : target().register(name);
            if (reg == null) {
                throw in.unknown(start, "register", "$", name, target().names(Target.Vocabulary.REGISTERS));
            }
            return reg;
        }
        if (in.acceptWord("_")) {
            return Reg.NONE;
        }
        if (!in.accept('%') || !IrText.isNamePart(in.peek())) {
            throw in.error(start, "expected a register", "");
        }
        if (Cursor.isDigit(in.peek())) {
            return numberedReg(in.number());
        }
        String name = in.word(false);
        Reg reg = namedRegs.get(name);
        if (reg == null) {
            reg = function.newNamedReg(name);
            namedRegs.put(name, reg);
        }
        return reg;
    }

    /** Gives a register the class or bank of this name; an underscore is neither. Returns what is wrong, or empty. */
    String constrain(Reg reg, String name) {
        if (name.equals(InstrPrinter.classOrBank(reg))) {
            return "";
        }
        RegClass regClass = name.equals("_") ? null : target().regClass(name);
        Bank bank = regClass == null ? target().bank(name) : null;
        if (regClass == null && bank == null && !name.equals("_")) {
            return "unknown register class or bank '" + name + "'";
        }
        if (reg.regClass() != null || reg.bank() != null) {
            return reg.asWritten() + " is '" + name + "' here, but was '" + InstrPrinter.classOrBank(reg) + "' before";
        }
        if (regClass != null) {
            reg.setRegClass(regClass);
        } else {
            reg.setBank(bank);
        }
        return "";
    }

    String classHint(String name) {
        List<String> known = target().names(Target.Vocabulary.CLASSES_AND_BANKS);
        return known.contains(name) ? "" : Spelling.hint("", name, known);
    }

    /** Makes the block that a heading numbers so. */
    Block defineBlock(Cursor in) {
        int start = in.position();
        long number = in.number();
        Block block = function.newBlock();
        if (blocks.put(number, block) != null) {
            throw in.error(start, "bb." + number + " is defined twice", "");
        }
        return block;
    }

    /** Reads {@code %bb.3} or {@code %bb.3.name}. */
    Block block(Cursor in) {
        int start = in.position();
        if (!in.accept("%bb.")) {
            throw in.expected("a block, such as %bb.1");
        }
        long number = in.number();
        if (in.accept('.')) {
            in.name();
        }
        Block block = blocks.get(number);
        if (block == null) {
            throw in.error(start, "the function has no block bb." + number, "");
        }
        return block;
    }

    LLT type(Cursor in) {
        int start = in.position();
        if (!in.accept('<')) {
            return element(in);
        }
        if (!in.seesNumber()) {
            throw in.sees("vscale")
                    ? in.error("scalable vectors are not supported")
                    : in.expected("the number of elements");
        }
        int count = in.number(Limits.VECTOR_ELEMENTS, "the number of elements");
        in.expect('x');
        LLT element = element(in);
        in.expect('>');
        if (count < 2) {
            throw in.error(start, "a vector needs at least two elements", "write " + element + " for one");
        }
        if (count * element.size() > Limits.TYPE_BITS) {
            throw in.error(start, "a type may have at most " + Limits.TYPE_BITS + " bits", "");
        }
        return LLT.vector(count, element);
    }

    private LLT element(Cursor in) {
        int start = in.position();
        if (Cursor.isDigit(in.peek(1)) && in.accept('p')) {
            int addressSpace = in.number(Limits.ADDRESS_SPACE, "an address space");
            return LLT.pointer(addressSpace, target().pointerSize(addressSpace));
        }
        boolean hasKinds = function.release().hasKinds();
        LLT.Kind kind = kindOf(in);
        int bits = Cursor.isDigit(in.peek()) && in.position() > start
                ? in.number(Limits.TYPE_BITS, "the width of a type")
                : 0;
        if (bits == 0) {
            throw in.error(
                    start,
                    "expected a type",
                    hasKinds
                            ? "types are written i32, f32, bf16, s32, p1 or <2 x f16>"
                            : "types are written s32, p1 or <2 x s16>");
        }
        if (!hasKinds && kind != LLT.Kind.ANY) {
            throw Dialects.notIn(
                    function.release(), Release.Trait.TYPE_KINDS, in, start, "the type " + in.since(start));
        }
        if (kind == LLT.Kind.BFLOAT
                ? bits != 16
                : kind == LLT.Kind.FLOAT && (bits < 16 || bits > 128 || Integer.bitCount(bits) != 1)) {
            throw in.error(start, "there is no type " + in.since(start), "the floats are bf16, f16, f32, f64 and f128");
        }
        return hasKinds ? LLT.scalar(bits).withKind(kind) : LLT.scalar(bits);
    }

    private static LLT.Kind kindOf(Cursor in) {
        if (in.accept('s')) {
            return LLT.Kind.ANY;
        }
        return in.accept('i')
                ? LLT.Kind.INTEGER
                : in.accept('f') ? LLT.Kind.FLOAT : in.accept("bf") ? LLT.Kind.BFLOAT : LLT.Kind.NONE;
    }

    /** Reads {@code %stack.0}, {@code %stack.0.name} or {@code %fixed-stack.0}, and returns it as LLVM prints it. */
    String frameIndex(Cursor in) {
        int start = in.position();
        boolean fixed = in.accept("%fixed-stack.");
        in.accept("%stack.");
        long id = in.number();
        if (in.accept('.')) {
            in.name();
        }
        return Frame.of(function)
                .reference(fixed, id)
                .orElseThrow(() -> in.error(
                        start,
                        "the function has no " + in.since(start),
                        "declare it under '" + (fixed ? "fixedStack" : "stack") + ":'"));
    }

    /** Reads {@code @name}, which the module must have. */
    String global(Cursor in) {
        int start = in.position();
        in.expect('@');
        String written = "@" + in.name();
        String name = IrText.nameAt(written, 1);
        IrModule module = function.ir().module();
        if (!module.isAbsent()
                && !module.functionNames().contains(name)
                && module.definition(written).isEmpty()) {
            throw in.unknown(start, "global", "@", name, module.functionNames());
        }
        return written;
    }
}
