package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.OpenRule;
import dev.gisel.rewrite.internal.sample.PatternCases;
import dev.gisel.rewrite.internal.sample.Side;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the instance of a pattern rule in one shape, straight from its tree. */
final class PatternAttempt {
    private final PatternCases cases;
    private final OpenRule rule;
    private final Map<String, Object> shape;
    private final Side before;
    private final Map<String, Expr> facts;
    private final Map<String, Integer> settings = new LinkedHashMap<>();
    private Expr condition;

    private PatternAttempt(PatternCases cases, Map<String, Object> shape, Side before) {
        this.cases = cases;
        this.rule = cases.rule();
        this.shape = shape;
        this.before = before;
        facts = new LinkedHashMap<>(rule.facts());
        condition = rule.condition();
    }

    /**
     * Returns null if the rule cannot fire in this shape, or another processor has given the same instance.
     *
     * @param seen what tells the instances so far apart
     */
    static @Nullable Attempt of(PatternCases cases, Subtarget gpu, Map<String, Object> shape, Set<Object> seen) {
        Side before = cases.before(gpu, shape);
        return before == null ? null : new PatternAttempt(cases, shape, before).make(seen);
    }

    private @Nullable Attempt make(Set<Object> seen) {
        MachineFunction function = before.specimen().function();
        if (!rule.written().namesBfloat() && before.matched().keySet().stream().anyMatch(PatternAttempt::hasBfloat)) {
            return null;
        }
        String subject = Attempt.words(before.words(), before.specimen());
        Side after;
        try {
            after = Objects.requireNonNull(cases.before(function.subtarget(), shape))
                    .replaced();
        } catch (InputError e) {
            return unmade(subject, "it makes invalid MIR: " + e.getMessage());
        } catch (Refusal e) {
            // The processor lacks an instruction, or the access a part. No pass goes on with a wrong result then.
            boolean isPassedOver = rule.replacement().stream().anyMatch(MirLine::isSelected)
                    || (!before.root().memOperands().isEmpty()
                            && before.root().memOperand().type()
                                    != before.root().type(0));
            return isPassedOver ? null : unmade(subject, e.reason());
        }
        WaveModel model = function.target().part(WaveModel.class);
        return seen.add(List.of(
                        after.specimen().lines(),
                        model.aluFamily(after.specimen().function())))
                ? Attempt.of(subject, claim(after, model))
                : null;
    }

    private static boolean hasBfloat(Instr instr) {
        return IntStream.range(0, instr.explicitCount()).anyMatch(index -> Kinds.isBfloat(instr, index));
    }

    /** A replacement that cannot be made matters only if the condition can hold. */
    private Attempt unmade(String subject, String reason) {
        Premises premises = premises(Map.of());
        return new Attempt(
                subject,
                solving -> Prover.neverFires(premises, solving) ? new Proof.Vacuous() : Proof.Open.failing(reason));
    }

    private static List<Instr> kept(Side side) {
        return side.matched().keySet().stream()
                .filter(instr -> instr != side.root())
                .toList();
    }

    private static List<Reg> frozen(Side side) {
        return kept(side).stream()
                .filter(instr -> instr.is(Generic.G_FREEZE))
                .map(instr -> instr.reg(0))
                .toList();
    }

    private Claim claim(Side after, WaveModel model) {
        Set<Instr> needed = needed(after);
        List<Reg> givenBefore = new ArrayList<>(before.computed().keySet());
        givenBefore.addAll(frozen(before));
        List<Reg> frozen = frozen(after);
        Program first = new Program(before.specimen(), before.results(), givenBefore);
        Program second =
                new Program(after.specimen(), after.results(), after.computed().keySet());
        first.keep(kept(before));
        second.keep(kept(after));
        after.emitted().forEach((instr, line) -> inheritFlags(second, instr, line));
        addUnwrittenFlags(after, needed);
        openMatchedFlags(first, before);
        openMatchedFlags(second, after);
        if (Stream.concat(first.instrs().stream(), second.instrs().stream()).anyMatch(model::computesWithFloats)) {
            model.floatModes().forEach(mode -> settings.put(mode, 1));
            if (before.bindings().stage() == Stage.SELECTOR) {
                model.modesThatForbid(before.root()).forEach(this::ruleOut);
            }
        }
        addObject(first, second);
        Map<Instr, Integer> offsets = offsets(after);
        return new Claim(
                first, second, Attempt.inputsOf(before.specimen()), offsets, frozen, premises(after.computed()));
    }

    /** One object can stand for all that pointers point into, if they all come from one. */
    private void addObject(Program first, Program second) {
        List<LLT> pointers = first.pointerSources();
        boolean mayBeInbounds = Stream.of(first, second)
                .anyMatch(program ->
                        program.instrs().stream().anyMatch(instr -> Obstacles.mayBeInbounds(program, instr)));
        if (!mayBeInbounds || pointers.size() != 1 || !second.pointerSources().equals(pointers)) {
            return;
        }
        LLT type = pointers.get(0);
        if (!type.isVector() || (first.isElementwise(type.count()) && second.isElementwise(type.count()))) {
            settings.put(Offsets.OBJECT_START, type.elementSize());
            settings.put(Offsets.OBJECT_SIZE, type.elementSize() - 1);
        }
    }

    private Map<Instr, Integer> offsets(Side after) {
        if (before.matched().keySet().stream().anyMatch(Obstacles::accessesMemory)) {
            Claim.ORDERED.forEach(name -> settings.put(name, 1));
        }
        Map<Instr, Integer> offsets = new HashMap<>();
        after.emitted().forEach((instr, line) -> {
            MirLine.Part part = line.part();
            if (part != null) {
                offsets.put(instr, part.offset().number(after.bindings()).intValue());
            }
        });
        if (!offsets.isEmpty() && settings.containsKey("atomic")) {
            // An atomic access is refused its parts.
            ruleOut("atomic");
        }
        return offsets;
    }

    private void ruleOut(String setting) {
        condition = Expr.allOf(
                List.of(condition, Expr.of(Expr.Kind.TRUTH, "not", Expr.variable(Expr.Kind.TRUTH, setting))));
    }

    /** Returns the lines whose poison may matter. A flag on another only frees the original. */
    private Set<Instr> needed(Side after) {
        List<Reg> waiting = new ArrayList<>(frozen(after));
        after.specimen().instrs().stream()
                .filter(instr -> !after.matched().containsKey(instr))
                .forEach(instr -> waiting.addAll(Program.readBy(instr)));
        for (Expr fact : facts.values()) {
            String asked = OpenRule.registerOf(fact);
            if (FactMeanings.tellsOfBits(fact)
                    && !asked.isEmpty()
                    && !after.results().contains(after.register(asked))) {
                waiting.add(after.register(asked));
            }
        }
        Set<Instr> needed = new HashSet<>();
        while (!waiting.isEmpty()) {
            Reg reg = waiting.remove(waiting.size() - 1);
            Instr def = reg.isVirtual() ? reg.def() : null;
            if (def != null && needed.add(def)) {
                waiting.addAll(Program.readBy(def));
            }
        }
        return needed;
    }

    private String unknown(Expr flag) {
        facts.put(OpenRule.nameOf(flag), flag);
        return OpenRule.nameOf(flag);
    }

    /** Gives a line that says {@code flags(...)} each flag that its models may all have. */
    private void inheritFlags(Program second, Instr instr, MirLine line) {
        MirLine.Marks marks = line.marks();
        if (instr.isGeneric()) {
            inheritFlags(second, instr, marks.flagsOf(), ~marks.without());
            inheritFlags(second, instr, rule.isAsLlvm(Correction.STALE_FLAGS) ? marks.staleOf() : List.of(), -1);
        }
    }

    private void inheritFlags(Program second, Instr instr, List<String> models, int among) {
        int wanted = models.isEmpty() ? Flags.NONE : Promises.modelled(instr) & among & ~instr.flags();
        for (String name : models) {
            Instr def = before.register(name).def();
            wanted &= rule.lineOf(name) == null ? -1 : def == null ? Flags.NONE : Promises.modelled(def) | def.flags();
        }
        Promises.each(wanted)
                .forEach(flag -> second.addFlag(
                        instr,
                        flag,
                        models.stream()
                                .map(name -> rule.flag(flag, name))
                                .filter(Expr::isFact)
                                .map(this::unknown)
                                .toList()));
    }

    private void addUnwrittenFlags(Side after, Set<Instr> needed) {
        after.matched().forEach((instr, line) -> {
            if (needed.contains(instr)) {
                Promises.each(Promises.modelled(instr) & ~instr.flags())
                        .forEach(flag ->
                                unknown(rule.flag(flag, line.results().get(0).name())));
            }
        });
    }

    private void openMatchedFlags(Program program, Side side) {
        side.matched()
                .forEach((instr, line) -> Promises.each(line.results().isEmpty() ? Flags.NONE : -1)
                        .forEach(flag -> {
                            String name = OpenRule.nameOf(
                                    rule.flag(flag, line.results().get(0).name()));
                            if (facts.containsKey(name)) {
                                program.addFlag(instr, flag, List.of(name));
                            }
                        }));
    }

    private Premises premises(Map<Reg, Expr> emitted) {
        Map<String, Integer> constants = cases.widths(before);
        Map<String, Integer> widths = new LinkedHashMap<>(constants);
        facts.forEach((name, fact) -> {
            if (!shape.containsKey(name) && fact.kind() != Expr.Kind.REGISTER) {
                widths.put(
                        name,
                        FactMeanings.widthOf(
                                fact, before.bindings(), fact.kind() == Expr.Kind.NUMBER ? widestNumber() : 0));
            }
        });
        widths.putAll(settings);
        return new Premises(
                before.bindings(), widths, constants.keySet(), facts, condition, before.computed(), emitted);
    }

    private int widestNumber() {
        return IntStream.concat(
                        rule.types().keySet().stream()
                                .mapToInt(name -> before.register(name).type().size()),
                        rule.written()
                                .expressions()
                                .mapToInt(part -> part.atom() instanceof BigInteger number ? number.bitLength() : 0))
                .reduce(Long.SIZE, Math::max);
    }
}
