package dev.gisel.rewrite.internal.tree;

import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.pass.NamedRule;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule as it was written. One that says {@code each} is several trees of one name.
 *
 * @param opcodes those of the instructions that it may replace
 * @param subjects the same by name, with that of the intrinsic in place of an opcode that calls one
 * @param words when it applies, for listings
 * @param source its lines, as the file has them
 * @param unproved why it has no proof, if it says so
 */
public record RuleTree(
        String name,
        Place place,
        Set<Stage> stages,
        List<Opcode> opcodes,
        Set<String> subjects,
        Expr condition,
        String words,
        String unproved,
        String source,
        Body body)
        implements NamedRule {
    /** Lines of MIR, or an action. */
    public sealed interface Body permits PatternRule, DoClause {}

    @Override
    public String declaredAt() {
        return place.toString();
    }

    /** Returns its name and place. */
    public String label() {
        return name + " (" + place + ")";
    }

    public @Nullable PatternRule pattern() {
        return body instanceof PatternRule pattern ? pattern : null;
    }

    public boolean isFor(Opcode opcode, String intrinsic) {
        return subjects.contains(opcode.name()) || subjects.contains(intrinsic);
    }
}
