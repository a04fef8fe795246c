package dev.gisel.rewrite.internal.sample;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Replacing;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The matched lines of a rule in one shape, or those of them that stay and then the replacement. */
public final class Side {
    private final OpenRule rule;
    private final Map<String, Object> shape;
    private final Specimen specimen;
    private final Map<String, Reg> registers = new LinkedHashMap<>();
    private final Map<Instr, MirLine> matched = new LinkedHashMap<>();
    private final Map<Instr, MirLine> emitted = new LinkedHashMap<>();
    private final Map<Reg, Expr> computed = new LinkedHashMap<>();
    private final List<String> words = new ArrayList<>();
    private final Instr root;
    private final List<Reg> results;
    private final Bindings in;

    /**
     * Makes the matched lines.
     *
     * @throws InputError or {@link Refusal} if they are ill formed in this shape
     */
    Side(OpenRule rule, Stage stage, Subtarget subtarget, Map<String, Object> shape) {
        this.rule = rule;
        this.shape = shape;
        specimen = new Specimen(subtarget);
        Bindings types = new Bindings(Query.of(Generic.OTHER), subtarget, shape);
        declare(types);
        for (int index = 0; index < rule.pattern().size(); index++) {
            MirLine line = rule.pattern().get(index);
            emit(line, types, List.of(), Sink.verbatim(specimen.builder()));
            Instr instr = specimen.subject();
            specimen.complete(instr, (LLT) shape.get(memoryOf(index)));
            Verifier.verifyOperands(instr);
            matched.put(instr, line);
            words.add(wordsOf(instr, line));
        }
        root = specimen.subject();
        Refusal.unless(root.is(rule.root().opcode()), "a vector of one constant is no constant to replace");
        results = root.results();
        if (stage == Stage.SELECTOR && !results.isEmpty()) {
            registers.values().forEach(this::giveBankOfResult);
        }
        in = new Bindings(root, stage, PassOptions.DEFAULT)
                .tellingBfloatApart(rule.written().namesBfloat());
        shape.forEach(in::bind);
        registers.forEach(in::bind);
        // Later the instruction may be gone.
        in.query();
    }

    /** Returns the name under which a shape holds the type in memory of a matched line. */
    static String memoryOf(int line) {
        return "memory of line " + line;
    }

    private void declare(Bindings types) {
        rule.types().forEach((name, type) -> {
            LLT written = type.type(types);
            // Left to itself an input would be an integer, which no float operation of LLVM 23 takes.
            boolean isOpen = rule.lineOf(name) == null
                    && written.lacksKind()
                    && specimen.function().release().hasKinds();
            LLT known = isOpen ? Types.any(written) : written;
            registers.put(name, rule.lineOf(name) == null ? specimen.input(name, known) : specimen.result(name, known));
        });
        registers.forEach(types::bind);
        rule.pattern().stream()
                .flatMap(line -> line.registers().stream())
                .filter(register -> register.bank() != null)
                .forEach(register -> register(register.name()).setBank(register.bank()));
    }

    /** The selector needs banks. In one lane they only tell how a boolean is held. */
    private void giveBankOfResult(Reg reg) {
        Reg result = results.get(0);
        if (reg.bank() == null && (reg.size() == 1) == (result.size() == 1)) {
            reg.setBank(result.bank());
        }
    }

    private boolean isOpen(Expr number) {
        return number.parts().anyMatch(part -> !part.variable().isEmpty() && !shape.containsKey(part.variable()));
    }

    private boolean isOpenConstant(MirLine line) {
        return line.isConstant() && line.numbers().stream().anyMatch(this::isOpen);
    }

    private void emit(MirLine line, Bindings known, List<MemOperand> accesses, Sink sink) {
        boolean isOpen = isOpenConstant(line);
        new Replacing(List.of(line), known, accesses).emit(isOpen ? line.withZeros() : line, sink);
        if (isOpen) {
            computed.put(
                    Objects.requireNonNull(known.register(line.results().get(0).name())),
                    line.numbers().get(0));
        }
    }

    private String wordsOf(Instr instr, MirLine line) {
        String text = instr.toString();
        if (!isOpenConstant(line)) {
            return text;
        }
        String name = line.numbers().get(0).variable();
        return text.substring(0, text.indexOf('=') + 2) + line.opcode().name() + " " + (name.isEmpty() ? "..." : name);
    }

    /**
     * Puts the replacement in place of the last line.
     *
     * @throws InputError or {@link Refusal} if that cannot be done
     */
    public Side replaced() {
        results.forEach(computed::remove);
        Builder builder = Builder.at(root);
        Host host = Host.of(in.subtarget().target(), in.stage());
        Sink own = host == null ? null : host.sinkBefore(root);
        for (MirLine line : rule.replacement()) {
            hideOpenConstants();
            Instr earlier = root.previous();
            emit(
                    withOpenImmediatesInRegisters(line),
                    in,
                    root.memOperands(),
                    own == null ? Sink.verbatim(builder) : own);
            Instr made = root.previous();
            if (made != null && made != earlier) {
                emitted.put(made, line);
            }
        }
        root.erase();
        Kinds.settle(specimen.function());
        emitted.forEach((instr, line) -> {
            if (!line.isSelected()) {
                Verifier.verifyOperands(instr);
            }
        });
        emitted.keySet().stream()
                .filter(instr -> !instr.isGeneric())
                .flatMap(instr -> instr.results().stream())
                .filter(this::isOnlyInItsClass)
                .forEach(reg -> reg.setType(LLT.NONE));
        return this;
    }

    /** As when selection ends, a register between instructions of the processor is as wide as its class. */
    private boolean isOnlyInItsClass(Reg reg) {
        return reg.regClass() != null
                && !results.contains(reg)
                && reg.uses().stream().noneMatch(use -> use.instr().isGeneric());
    }

    /** The zeros that they hold are not their values, so no pass may see them. */
    private void hideOpenConstants() {
        for (Reg reg : computed.keySet()) {
            Instr def = Objects.requireNonNull(reg.def());
            if (!def.is(Generic.IMPLICIT_DEF) && !results.contains(reg)) {
                Builder.at(def).instr(Generic.IMPLICIT_DEF).addDef(reg);
                def.erase();
            }
        }
    }

    /** An instruction of the processor reads an immediate as it would a register with those bits. */
    private MirLine withOpenImmediatesInRegisters(MirLine line) {
        List<MirLine.Source> sources = new ArrayList<>(line.sources());
        for (int index = 0; index < sources.size() && !line.isConstant(); index++) {
            if (sources.get(index) instanceof MirLine.Numeral number && isOpen(number.value())) {
                String name = "immediate." + computed.size();
                Reg reg = specimen.result(name, LLT.S64);
                Builder.at(root).instr(Generic.IMPLICIT_DEF).addDef(reg);
                computed.put(reg, number.value());
                in.bind(name, reg);
                sources.set(index, new MirLine.Register(line.place(), name, null, null));
            }
        }
        return new MirLine(
                line.place(), line.results(), line.marks(), line.opcode(), line.constructor(), sources, line.part());
    }

    public Specimen specimen() {
        return specimen;
    }

    /** Returns what the rule's expressions can see of this shape. */
    public Bindings bindings() {
        return in;
    }

    public Reg register(String name) {
        return Objects.requireNonNull(registers.get(name));
    }

    /** Returns the instruction that is to be replaced, or has been. */
    public Instr root() {
        return root;
    }

    public List<Reg> results() {
        return results;
    }

    /** Returns the instruction of each line of the pattern. */
    public Map<Instr, MirLine> matched() {
        return matched;
    }

    /** Returns the last instruction of each line of the replacement. */
    public Map<Instr, MirLine> emitted() {
        return emitted;
    }

    /** Returns the constants that depend on open variables. What defines them is a placeholder. */
    public Map<Reg, Expr> computed() {
        return computed;
    }

    /** Returns the matched lines as MIR. */
    public List<String> words() {
        return words;
    }
}
