package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.text.RuleOutline;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The patterns of one opcode, or of one intrinsic, on one processor. */
public final class PatternRows {
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final Opcode opcode;
    private final @Nullable Intrinsic intrinsic;
    private final List<Pattern> patterns = new ArrayList<>();
    private final @Nullable List<String> places;

    private PatternRows(
            TargetSelection target,
            Subtarget subtarget,
            Opcode opcode,
            @Nullable Intrinsic intrinsic,
            @Nullable List<String> places) {
        this.target = target;
        this.subtarget = subtarget;
        this.opcode = opcode;
        this.intrinsic = intrinsic;
        this.places = places;
    }

    static List<Pattern> declare(
            TargetSelection target, Subtarget subtarget, Opcode opcode, @Nullable Intrinsic intrinsic) {
        PatternRows rows = new PatternRows(target, subtarget, opcode, intrinsic, null);
        target.declare(rows);
        return List.copyOf(rows.patterns);
    }

    public Subtarget subtarget() {
        return subtarget;
    }

    public Opcode opcode() {
        return opcode;
    }

    /** Returns the intrinsic, if the opcode is one of the four that call one. */
    public @Nullable Intrinsic intrinsic() {
        return intrinsic;
    }

    public PatternRow row(String name) {
        return new PatternRow(this, name);
    }

    /** Adds a built-in rule. It is passed over on a processor that lacks one of its instructions. */
    public void add(RuleOutline rule) {
        patterns.add(new UnreadPattern(rule, target, subtarget));
        if (places != null) {
            places.add(rule.place());
        }
    }

    /** The same for a rule that has been read. */
    public void add(RuleTree rule) {
        patterns.add(RulePattern.builtIn(rule, target, subtarget));
        if (places != null) {
            places.add(rule.declaredAt());
        }
    }

    void add(String name, List<Requirement> conditions, Function<Instr, Match> matcher, Predicate<Instr> beyondLlvm) {
        int index = patterns.size();
        patterns.add(new DeclaredPattern(name, conditions, matcher, beyondLlvm, () -> placeOf(index)));
        if (places != null) {
            places.add(caller());
        }
    }

    /** Walking the stack is slow, so the rows are declared again when someone asks where one stands. */
    private String placeOf(int index) {
        List<String> found = new ArrayList<>();
        target.declare(new PatternRows(target, subtarget, opcode, intrinsic, found));
        return found.get(index);
    }

    private static String caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().startsWith(PatternRow.class.getName())
                    && !frame.getClassName().endsWith("PatternRow")) {
                return frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }
}
