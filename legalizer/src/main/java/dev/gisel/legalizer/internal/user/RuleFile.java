package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.rule.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules of one file, and the built-in ones that it switches off. */
public final class RuleFile implements RuleOverlay.Contributor {
    /** The pattern is null for a rule of {@code for} and {@code do}. */
    public record Entry(
            String name,
            Place place,
            List<Generic> opcodes,
            Function<RuleOverlay, Rule> maker,
            Expr condition,
            @Nullable PatternRule pattern) {
        /** Returns its name and place. */
        public String label() {
            return name + " (" + place + ")";
        }

        public boolean declares(Rule rule) {
            return name.equals(rule.name()) && place.toString().equals(rule.declaredAt());
        }

        /** Returns what a rule without a pattern may fire on. */
        public Domain domain(Generic opcode, Target target) {
            return Domain.of(opcode, condition, target);
        }
    }

    final List<Entry> entries = new ArrayList<>();
    final Map<String, Place> disabled = new LinkedHashMap<>();

    RuleFile() {}

    @Override
    public void addTo(RuleOverlay overlay) {
        for (Entry entry : entries) {
            overlay.add(entry.opcodes, entry.maker.apply(overlay));
        }
        disabled.keySet().forEach(overlay::disable);
    }
}
