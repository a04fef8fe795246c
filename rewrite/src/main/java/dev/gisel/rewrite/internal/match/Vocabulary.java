package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The facts and Java rewrites that one stage's rules call by name. Each is looked up once for a processor. */
final class Vocabulary {
    private static final class OfStages {
        final Map<Stage, Vocabulary> known = new ConcurrentHashMap<>();
    }

    private final Target target;
    private final Stage stage;
    private final Map<String, Fact> facts = new ConcurrentHashMap<>();
    private final Map<String, Planner> planners = new ConcurrentHashMap<>();
    private volatile @Nullable Host host;

    private Vocabulary(Target target, Stage stage) {
        this.target = target;
        this.stage = stage;
    }

    static Vocabulary of(Subtarget subtarget, Stage stage) {
        Map<Stage, Vocabulary> all = subtarget.table(OfStages.class, unused -> new OfStages()).known;
        Vocabulary known = all.get(stage);
        if (known == null) {
            known = new Vocabulary(subtarget.target(), stage);
            all.put(stage, known);
        }
        return known;
    }

    @Nullable
    Host host() {
        if (host == null) {
            host = Host.of(target, stage);
        }
        return host;
    }

    Fact fact(String name) {
        Fact fact = facts.get(name);
        if (fact == null) {
            Fact common = Facts.named(name);
            Host asked = common == null ? host() : null;
            fact = asked == null ? common : asked.fact(name);
            if (fact == null) {
                throw new Refusal(stage + " does not know " + name);
            }
            facts.put(name, fact);
        }
        return fact;
    }

    Planner planner(String name) {
        Planner planner = planners.get(name);
        if (planner == null) {
            planner = Objects.requireNonNull(Objects.requireNonNull(host()).planner(name));
            planners.put(name, planner);
        }
        return planner;
    }
}
