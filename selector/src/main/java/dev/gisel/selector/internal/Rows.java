package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Subtarget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The patterns of one opcode, or of one intrinsic, on one processor. */
public final class Rows {
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final Opcode opcode;
    private final @Nullable Intrinsic intrinsic;
    private final List<Pattern> patterns = new ArrayList<>();
    private final @Nullable List<String> places;

    private Rows(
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
        Rows rows = new Rows(target, subtarget, opcode, intrinsic, null);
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

    public Row row(String name) {
        return new Row(this, name);
    }

    void add(String name, List<Condition> conditions, Function<Instr, Match> matcher, Predicate<Instr> beyondLlvm) {
        patterns.add(new Pattern(name, conditions, matcher, beyondLlvm, this, patterns.size()));
        if (places != null) {
            places.add(caller());
        }
    }

    /** Walking the stack is slow, so the rows are declared again when someone asks where one stands. */
    String placeOf(int index) {
        List<String> found = new ArrayList<>();
        target.declare(new Rows(target, subtarget, opcode, intrinsic, found));
        return found.get(index);
    }

    private static String caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().startsWith(Row.class.getName())
                    && !frame.getClassName().endsWith("Row")) {
                return frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }
}
