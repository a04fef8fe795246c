package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Works out the lines after {@code into} from what a match has bound. */
public final class Replacing {
    private final Bindings in;
    private final List<MemOperand> accesses;
    private Map<String, Integer> matchedFlags = Map.of();

    /** Ask before anything is emitted. */
    public Replacing(List<MirLine> lines, Bindings in, List<MemOperand> accesses) {
        this.in = in;
        this.accesses = accesses;
        for (int index = 0; index < lines.size(); index++) {
            noteFlags(lines.get(index).marks().flagsOf());
            noteFlags(lines.get(index).marks().staleOf());
        }
    }

    private void noteFlags(List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            Instr def = Producers.of(bound(names.get(index)), in.throughCopies);
            matchedFlags = matchedFlags.isEmpty() ? new HashMap<>(4) : matchedFlags;
            matchedFlags.put(names.get(index), def == null ? Flags.NONE : def.flags());
        }
    }

    /** Emits the replacement. The caller erases the instruction that it replaces. */
    public static void emit(PatternRule rule, Bindings in, Sink sink) {
        Replacing replacing = new Replacing(rule.replacement(), in, in.root().memOperands());
        for (int index = 0; index < rule.replacement().size(); index++) {
            replacing.emit(rule.replacement().get(index), sink);
        }
    }

    /** Emits one line, and binds its new results. */
    public void emit(MirLine line, Sink sink) {
        Release release = in.subtarget.target().release();
        if (!line.opcode().isIn(release)) {
            throw new Refusal(release + " has no " + line.opcode().name());
        }
        List<Destination> results = new ArrayList<>(line.results().size());
        for (int index = 0; index < line.results().size(); index++) {
            results.add(destinationOf(line, line.results().get(index)));
        }
        List<Operand> sources = new ArrayList<>(line.sources().size());
        for (int index = 0; index < line.sources().size(); index++) {
            MirLine.Source source = line.sources().get(index);
            sources.add(
                    line.isConstant()
                            ? constant(line, source, Builder.kindedTypeOf(results.get(0)))
                            : operand(line, source));
        }
        List<Reg> made =
                sink.emit(new Sink.Line(line, results, sources, flagsOf(line), accessesOf(line, results, sources)));
        for (int index = 0; index < made.size(); index++) {
            in.bind(line.results().get(index).name(), made.get(index));
        }
    }

    private static InputError mismatch(MirLine line, String words) {
        return new InputError(line.place().line(), "type mismatch: " + words);
    }

    private Reg ofWrittenType(MirLine line, MirLine.Register register, Reg reg) {
        Expr type = register.type();
        if (type != null && type.type(in).plain() != reg.type()) {
            throw mismatch(line, "%" + register.name() + " is " + reg.type() + ", not " + type.type(in));
        }
        return reg;
    }

    private Reg bound(String name) {
        return Objects.requireNonNull(in.register(name));
    }

    /** Where registers have banks, a new one without a bank goes on that of the replaced result. */
    private Destination destinationOf(MirLine line, MirLine.Register result) {
        Reg reg = in.register(result.name());
        if (reg != null) {
            return ofWrittenType(line, result, reg);
        }
        LLT type = Objects.requireNonNull(result.type()).type(in);
        Bank bank = result.bank();
        if (bank == null && in.stage.hasBanks() && in.root().operand(0).isReg()) {
            bank = in.subtarget.target().bankOf(in.root().reg(0));
        }
        return bank == null ? type : new Bank.Typed(bank, type);
    }

    private Operand constant(MirLine line, MirLine.Source source, LLT type) {
        int width = type.elementSize();
        if (source instanceof MirLine.Numeral number && line.opcode() == Generic.G_CONSTANT) {
            if (number.width() != 0 && number.width() != width) {
                throw mismatch(line, "an i" + number.width() + " is no " + type);
            }
            return Operand.of(Bits.of(width, number.value().number(in)));
        }
        boolean isFloat =
                source instanceof MirLine.Fixed fixed && fixed.operand().kind() == Operand.Kind.FLOAT_CONSTANT;
        if (line.opcode() == Generic.G_CONSTANT
                || !(isFloat || source instanceof MirLine.Numeral || source instanceof MirLine.Decimal)) {
            throw mismatch(
                    line,
                    line.opcode().name() + " needs "
                            + (line.opcode() == Generic.G_CONSTANT ? "an integer" : "a float"));
        }
        if (isFloat) {
            return operand(line, source);
        }
        if (width != 16 && width != 32 && width != 64) {
            throw mismatch(line, "no float is " + type);
        }
        FloatFormat format = FloatFormat.of(type);
        return Operand.of(
                source instanceof MirLine.Numeral number
                        ? new FloatValue(format, number.value().number(in).longValue() & -1L >>> (Long.SIZE - width))
                        : FloatValue.of(format, ((MirLine.Decimal) source).value()));
    }

    private Operand operand(MirLine line, MirLine.Source source) {
        if (source instanceof MirLine.Register register) {
            return Operand.use(ofWrittenType(line, register, bound(register.name())));
        } else if (source instanceof MirLine.Numeral number) {
            return Operand.imm(number.value().number(in).longValue());
        } else if (source instanceof MirLine.Test test) {
            return Operand.of((Comparison) test.value().value(in));
        }
        return source instanceof MirLine.Fixed fixed
                ? fixed.operand().copy()
                : Operand.of(FloatValue.of(FloatFormat.DOUBLE, ((MirLine.Decimal) source).value()));
    }

    private int flagsOf(MirLine line) {
        MirLine.Marks marks = line.marks();
        int holding = (sharedBy(marks.flagsOf()) & ~marks.without()) | marks.flags();
        int stale = sharedBy(marks.staleOf());
        return stale == Flags.NONE
                ? holding
                : withStale(holding, stale, in.root().function());
    }

    /** Returns the flags that hold, and as LLVM also those that it takes over unchecked. */
    public static int withStale(int holding, int stale, MachineFunction function) {
        return (stale & ~holding) == 0 || function.corrects(Correction.STALE_FLAGS) ? holding : holding | stale;
    }

    private int sharedBy(List<String> names) {
        int shared = names.isEmpty() ? Flags.NONE : -1;
        for (int index = 0; index < names.size(); index++) {
            shared &= Objects.requireNonNull(matchedFlags.get(names.get(index)));
        }
        return shared;
    }

    private List<MemOperand> accessesOf(MirLine line, List<Destination> results, List<Operand> sources) {
        MirLine.Part part = line.part();
        if (part == null || accesses.isEmpty()) {
            return !accesses.isEmpty() && line.touchesMemory() ? accesses : List.of();
        }
        MemOperand whole = accesses.get(0);
        Expr written = part.type();
        LLT type = written != null
                ? written.type(in)
                : Builder.kindedTypeOf(results.isEmpty() ? sources.get(0).reg() : results.get(0));
        return List.of(part(whole, part.offset().between(in, 0, Integer.MAX_VALUE), type));
    }

    /** Returns the access to some of another's bytes. */
    public static MemOperand part(MemOperand whole, long offset, LLT type) {
        Refusal.unless(offset >= 0 && offset + type.bytes() <= whole.type().bytes(), "a part lies outside the access");
        Refusal.unless(!whole.isAtomic(), "a part of an atomic access is not atomic");
        return whole.slice(offset, type);
    }
}
