package dev.gisel.legalizer.internal.plugin;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.Emitter;
import dev.gisel.legalizer.Instruction;
import dev.gisel.legalizer.RuleChain;
import dev.gisel.legalizer.RulePlugin;
import dev.gisel.legalizer.Rules;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.CallerPlace;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.user.Guarded;
import dev.gisel.legalizer.internal.user.RuleOverlay;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.text.OpcodeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns what a plug-in declares into rules like any other. */
public final class PluginRules implements RuleOverlay.Contributor {
    private final RulePlugin plugin;

    public PluginRules(RulePlugin plugin) {
        this.plugin = plugin;
    }

    @Override
    public void addTo(RuleOverlay overlay) {
        try {
            plugin.define(new Declarations(overlay));
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw new InputError(
                    SourceLine.NONE,
                    "the plug-in " + plugin.getClass().getName() + " failed to declare its rules: "
                            + (e instanceof InputError ? e.getMessage() : e),
                    e instanceof InputError error ? error.hint() : "");
        }
    }

    private record Declarations(RuleOverlay overlay) implements Rules {
        @Override
        public RuleChain of(String... names) {
            Target target = overlay.subtarget().target();
            List<Generic> opcodes = new ArrayList<>();
            for (String name : names) {
                Intrinsic intrinsic = target.intrinsic(name);
                Opcode opcode = intrinsic != null ? intrinsic.opcode() : OpcodeNames.find(name, target);
                if (opcode == null || !Query.isAskedAbout(opcode)) {
                    throw new InputError(
                            SourceLine.NONE,
                            "'" + name + "' is no generic opcode and no intrinsic",
                            name.startsWith("llvm.")
                                    ? Spelling.hint("", name, target.names(Target.Vocabulary.INTRINSICS))
                                    : OpcodeNames.hint(name, target));
                }
                opcodes.add((Generic) opcode);
            }
            return new Chain(overlay, opcodes, List.of(names));
        }

        @Override
        public void disable(String name) {
            overlay.disable(name);
        }

        @Override
        public boolean hasFeature(String name) {
            return overlay.subtarget().has(name);
        }
    }

    private record Chain(RuleOverlay overlay, List<Generic> opcodes, List<String> subjects) implements RuleChain {
        @Override
        public RuleChain legalIf(String name, Predicate<Instruction> condition) {
            return add(name, condition, Action.LEGAL, null);
        }

        @Override
        public RuleChain unsupportedIf(String name, Predicate<Instruction> condition, String reason) {
            return add(name, condition, Action.UNSUPPORTED, (b, instr) -> {
                throw new Refusal(reason);
            });
        }

        @Override
        public RuleChain customIf(
                String name, Predicate<Instruction> condition, BiConsumer<Instruction, Emitter> rewrite) {
            return add(name, condition, Action.CUSTOM, Guarded.around((b, instr) -> {
                PluginEmitter emitter = new PluginEmitter(b, instr);
                rewrite.accept(new InstructionView(Query.of(instr)), emitter);
                emitter.finish();
            }));
        }

        private RuleChain add(String name, Predicate<Instruction> test, Action action, @Nullable Rewrite rewrite) {
            String place = CallerPlace.outside(PluginRules.class.getPackageName(), RulePlugin.class.getPackageName());
            Condition condition = Condition.of("the plug-in's test holds", query -> {
                try {
                    return (subjects.contains(query.opcode().name()) || subjects.contains(query.intrinsic()))
                            && test.test(new InstructionView(query));
                } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                    Instr instr = query.instr();
                    throw new InputError(
                            instr == null ? SourceLine.NONE : instr.origin(),
                            "the condition of rule '" + name + "' (" + place + ") threw " + e + " on " + query);
                }
            });
            overlay.add(opcodes, new Rule(name, condition, action, null, rewrite, () -> place));
            return this;
        }
    }
}
