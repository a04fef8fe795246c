package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of one stage for one run of a pass, by opcode: the users' first, then the built-in ones that are on. */
public final class RuleIndex {
    private final Stage stage;
    private final @Nullable AddedRules added;
    private final List<RuleTree> own;
    private final Set<Place> ownPlaces = new HashSet<>();
    private final BiFunction<Opcode, String, List<RuleTree>> builtIn;
    private final Map<Object, List<RuleTree>> known = new HashMap<>();

    /** The built-in rules are found by an opcode, and the name of the intrinsic that it calls or else an empty one. */
    public RuleIndex(Stage stage, PassOptions options, BiFunction<Opcode, String, List<RuleTree>> builtIn) {
        this.stage = stage;
        this.added = AddedRules.of(options);
        this.own = added == null ? List.of() : added.in(stage);
        this.builtIn = builtIn;
        for (RuleTree rule : own) {
            ownPlaces.add(rule.place());
        }
    }

    public Stage stage() {
        return stage;
    }

    public List<RuleTree> rulesFor(Instr instr) {
        String intrinsic = instr.generic().isIntrinsic() ? instr.intrinsicName() : "";
        if (added == null) {
            return builtIn.apply(instr.opcode(), intrinsic);
        }
        return known.computeIfAbsent(
                intrinsic.isEmpty() ? instr.opcode() : intrinsic,
                unused -> Stream.concat(
                                own.stream().filter(rule -> rule.isFor(instr.opcode(), intrinsic)),
                                builtIn.apply(instr.opcode(), intrinsic).stream()
                                        .filter(rule -> isOn(rule.name())))
                        .toList());
    }

    /** Whether no user has switched a built-in rule off. */
    public boolean isOn(String name) {
        return added == null || !added.disables(name, stage);
    }

    public boolean isAdded(RuleTree rule) {
        return !own.isEmpty() && ownPlaces.contains(rule.place());
    }

    public void noteFired(RuleTree rule) {
        if (added != null && isAdded(rule)) {
            added.noteFired(rule);
        }
    }
}
