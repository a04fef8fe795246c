package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.sample.OpenRule;
import dev.gisel.rewrite.internal.sample.PatternCases;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Finds the instances of one rule's patterns, and has each proved. */
final class PatternProver {
    /** So many shapes share a context of the solver. */
    private static final int SHAPES_A_TASK = 48;

    /** A rule that says that it has no proof is only searched for a plain fault. */
    private static final int BRIEF_MILLIS = 200;

    /** Above this size, only some of the narrower types in memory are tried. */
    private static final int WIDEST_IN_MEMORY = 128;

    private final Coverage coverage;
    private final Gpus gpus;
    private final Set<Correction> asLlvm;
    private final SampleTypes types;
    private final int timeoutMillis;
    private final OrderedWork<List<RuleProver.Instance>> work;
    private final boolean isExcused;
    private final AtomicBoolean hasGivenUp = new AtomicBoolean();

    PatternProver(
            Coverage coverage,
            Gpus gpus,
            Set<Correction> asLlvm,
            SampleTypes types,
            int timeoutMillis,
            OrderedWork<List<RuleProver.Instance>> work) {
        this.coverage = coverage;
        this.gpus = gpus;
        this.asLlvm = asLlvm;
        this.types = types;
        this.work = work;
        isExcused = !types.isForUsers() && !coverage.unproved().isEmpty();
        this.timeoutMillis = timeoutMillis;
    }

    void prove(PatternRule pattern, Stage stage) throws IOException {
        PatternCases cases = new PatternCases(new OpenRule(pattern, asLlvm, JavaFacts.OF_PROCESSOR), stage);
        if (pattern.condition().parts().anyMatch(part -> part.operator().equals(Expr.AS_LLVM))) {
            coverage.setIdle(Coverage.Idle.AS_LLVM);
        }
        for (Gpus release : gpus.releasesToTry()) {
            Release wanted = release.target().release();
            boolean isInRelease =
                    cases.rule().lines().allMatch(line -> line.opcode().isIn(wanted))
                            && (wanted.hasKinds() || !pattern.namesBfloat());
            if (isInRelease && prove(cases, release)) {
                return;
            }
        }
    }

    /** Returns whether the pattern has any shape. */
    private boolean prove(PatternCases cases, Gpus release) throws IOException {
        Domain domain = cases.domain(release.target());
        boolean asksGpu = cases.rule().asksTheProcessor()
                || cases.rule().replacement().stream().anyMatch(MirLine::isSelected);
        boolean hasShapes = false;
        for (Gpus.Choice setting : coverage.settingsOf(domain, release)) {
            Subtarget gpu = setting.subtarget();
            Predicate<Map<String, Object>> isWellFormed = shape ->
                    cases.variants(gpu, shape, false).stream().anyMatch(variant -> cases.before(gpu, variant) != null);
            Shapes shapes = coverage.account(Shapes.of(domain, gpu, types, isWellFormed, timeoutMillis), domain, types);
            hasShapes = hasShapes || shapes.list().stream().anyMatch(isWellFormed);
            boolean every = shapes.areAll() && !hasWideAccess(cases, gpu, shapes);
            List<Gpus.Choice> processors =
                    asksGpu ? Gpus.like(setting, domain.features(), release.all()) : List.of(setting);
            for (int from = 0; from < shapes.list().size() && !hasGivenUp.get(); from += SHAPES_A_TASK) {
                List<Map<String, Object>> some =
                        shapes
                                .list()
                                .subList(
                                        from,
                                        Math.min(
                                                from + SHAPES_A_TASK,
                                                shapes.list().size()))
                                .stream()
                                .flatMap(shape -> cases.variants(gpu, shape, every).stream())
                                .toList();
                work.add(() -> proveEach(cases, some, processors));
            }
        }
        return hasShapes;
    }

    private boolean hasWideAccess(PatternCases cases, Subtarget gpu, Shapes shapes) {
        boolean isWide = cases.rule().pattern().stream()
                .filter(line -> line.touchesMemory() && !line.registers().isEmpty())
                .map(line -> Objects.requireNonNull(
                        cases.rule().types().get(line.registers().get(0).name())))
                .anyMatch(type -> shapes.list().stream()
                        .anyMatch(shape -> type.type(new Bindings(Query.of(Generic.OTHER), gpu, shape))
                                        .elementSize()
                                > WIDEST_IN_MEMORY));
        if (isWide) {
            coverage.addGap("of the narrower types that its access may have in memory, only some were tried");
        }
        return isWide;
    }

    private List<RuleProver.Instance> proveEach(
            PatternCases cases, List<Map<String, Object>> shapes, List<Gpus.Choice> processors) {
        List<RuleProver.Instance> instances = new ArrayList<>();
        try (Solving solving = new Solving(timeoutMillis)) {
            for (Map<String, Object> shape : shapes) {
                Set<Object> seen = new HashSet<>();
                for (Gpus.Choice gpu : processors) {
                    Attempt attempt = hasGivenUp.get() ? null : PatternAttempt.of(cases, gpu.subtarget(), shape, seen);
                    if (attempt != null) {
                        Proof proof = coverage.prove(attempt, solving, isExcused ? BRIEF_MILLIS : timeoutMillis);
                        hasGivenUp.compareAndSet(
                                false,
                                proof instanceof Proof.Open
                                        && (isExcused || (!types.isForUsers() && coverage.isOutOfTime())));
                        instances.add(new RuleProver.Instance(coverage.rule(), attempt.subject(), gpu.words(), proof));
                    }
                }
            }
        }
        return instances;
    }
}
