package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of one stage for one run of a pass, by opcode: the users' first, then the built-in ones that are on. */
public final class RuleIndex {
    private final Stage stage;
    private final @Nullable AddedRules added;
    private final List<RuleTree> own;
    private final Set<Place> ownPlaces = new HashSet<>();
    private final RuleShelf shelf;

    public RuleIndex(Stage stage, PassOptions options, RuleShelf builtIn) {
        this.stage = stage;
        this.added = AddedRules.of(options);
        this.own = added == null ? List.of() : added.in(stage);
        this.shelf = added == null
                ? builtIn
                : new RuleShelf((opcode, intrinsic) -> Stream.concat(
                                own.stream().filter(rule -> rule.isFor(opcode, intrinsic)),
                                builtIn.source.apply(opcode, intrinsic).stream().filter(rule -> isOn(rule.name())))
                        .toList());
        for (RuleTree rule : own) {
            ownPlaces.add(rule.place());
        }
    }

    public Stage stage() {
        return stage;
    }

    public List<RuleTree> rulesFor(Instr instr) {
        return List.of(rowFor(instr).rules);
    }

    RuleShelf.Row rowFor(Instr instr) {
        return shelf.rowFor(instr);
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
