package dev.gisel.rewrite.internal.tree;

import dev.gisel.rewrite.internal.match.Template;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Lines of MIR, the last of which is the instruction in hand, and others to put in its place.
 *
 * @param types the type of each register of the pattern
 * @param direct whether only its constants are looked for through copies
 */
public record PatternRule(
        List<MirLine> pattern,
        Expr condition,
        List<MirLine> replacement,
        Map<String, Expr.Kind> variables,
        Map<String, Expr> types,
        boolean namesBfloat,
        boolean direct,
        Template template)
        implements RuleTree.Body {
    public PatternRule(
            List<MirLine> pattern,
            Expr condition,
            List<MirLine> replacement,
            Map<String, Expr.Kind> variables,
            Map<String, Expr> types,
            boolean namesBfloat,
            boolean direct) {
        this(
                pattern,
                condition,
                replacement,
                variables,
                types,
                namesBfloat,
                direct,
                new Template(pattern, direct, namesBfloat));
    }

    public MirLine root() {
        return pattern.get(pattern.size() - 1);
    }

    /** Returns every expression of the rule, with those within them. */
    public Stream<Expr> expressions() {
        return Stream.concat(
                        Stream.of(condition),
                        Stream.concat(pattern.stream(), replacement.stream()).flatMap(MirLine::expressions))
                .flatMap(Expr::parts);
    }
}
