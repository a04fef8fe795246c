package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a pass adds to the rule language for its stages. Found by {@link ServiceLoader}; one instance serves all threads. */
public interface Host extends Target.Part {
    Set<Stage> stages();

    /** Returns the Java function of a name that expressions may call. */
    default @Nullable Fact fact(String name) {
        return null;
    }

    /** Returns the Java rewrite that {@code do call} names. */
    default @Nullable Planner planner(String name) {
        return null;
    }

    /** Starts a question about the bits of a value, for the facts of a stage. */
    default BitQuery bitQuery(Stage stage, Reg reg) {
        return BitQuery.about(reg);
    }

    /** Whether the pass's {@link Sink} makes instructions for a name that stands in an opcode's place. */
    default boolean constructs(String name) {
        return false;
    }

    /**
     * Returns the pass's own way to emit a replacement before an instruction, if it has one. A line that the processor
     * lacks is a {@link Refusal}.
     */
    default @Nullable Sink sinkBefore(Instr root) {
        return null;
    }

    /**
     * Refuses a user's rule that the pass could not follow.
     *
     * @throws RuleFileError for the first reason
     */
    default void check(RuleTree rule, Target target) {}

    /** Returns the built-in rules that are written in the rule language. */
    default List<RuleTree> builtInRules(Stage stage, Target target) {
        return List.of();
    }

    /** Returns an opcode's or intrinsic's built-in rules in the order of trial, those in Java too, if any are in Java. */
    default List<NamedRule> builtInOrder(
            Stage stage, Subtarget subtarget, Opcode opcode, @Nullable Intrinsic intrinsic) {
        return List.of();
    }

    /** Returns the names of built-in rules: all of them, or so many as to include the wanted one. */
    Set<String> builtInNames(Target target, String wanted);

    /** Returns why one of its built-in rules cannot be disabled, or empty. */
    default String whyNeeded(String builtInRule) {
        return "";
    }

    static List<Host> all(Target target) {
        return List.copyOf(Hosts.of(target));
    }

    /** Returns null for a stage that no pass of the target has. */
    static @Nullable Host of(Target target, Stage stage) {
        for (Host host : Hosts.of(target)) {
            if (host.stages().contains(stage)) {
                return host;
            }
        }
        return null;
    }
}
