package dev.gisel.api.internal;

import dev.gisel.combiner.internal.CombinerPass;
import dev.gisel.combiner.internal.Localizer;
import dev.gisel.combiner.internal.amdgpu.extra.ExtraCombiner;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.legalizer.internal.LegalizerPass;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.regbank.internal.amdgpu.lanes.DivergenceLowering;
import dev.gisel.regbank.internal.amdgpu.uniform.BankLegalizer;
import dev.gisel.regbank.internal.amdgpu.uniform.BanksByUniformity;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.selector.internal.InstructionSelect;
import dev.gisel.waves.internal.amdgpu.StrictExpansion;
import dev.gisel.waves.internal.amdgpu.StrictRegisters;
import dev.gisel.waves.internal.amdgpu.WholeQuadMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The one table of passes. */
public final class Passes {
    /**
     * A pass by its name in {@code -run-pass}.
     *
     * @param remarkName what {@code -pass-remarks-missed} matches
     */
    public record Row(String name, String remarkName) {
        Row(String name) {
            this(name, name);
        }

        /** A table of constructors would load every pass at each start. */
        private Pass make(Target target) {
            return switch (name) {
                case "legalizer" -> new LegalizerPass();
                case "amdgpu-prelegalizer-combiner" -> new CombinerPass(Stage.PRE_COMBINER);
                case "amdgpu-postlegalizer-combiner" -> new CombinerPass(Stage.POST_COMBINER);
                case "amdgpu-regbank-combiner" -> new CombinerPass(Stage.BANK_COMBINER);
                case "localizer" -> new Localizer();
                case "gisel-combine" -> new ExtraCombiner();
                case "regbankselect" -> new RegBankSelect(target);
                case "amdgpu-global-isel-divergence-lowering" -> new DivergenceLowering();
                case "amdgpu-regbankselect" -> new BanksByUniformity();
                case "amdgpu-regbanklegalize" -> new BankLegalizer();
                case "instruction-select" -> new InstructionSelect();
                case "si-wqm" -> new WholeQuadMode();
                case "si-pre-allocate-wwm-regs" -> new StrictRegisters();
                case "gisel-expand-wave-modes" -> new StrictExpansion();
                default -> throw new IllegalArgumentException(name);
            };
        }
    }

    public static final String UNIFORM_BANKS_FLAG = "new-reg-bank-select";

    private static final List<Row> TABLE = List.of(
            new Row("legalizer", "gisel-legalize"),
            new Row("amdgpu-prelegalizer-combiner"),
            new Row("amdgpu-postlegalizer-combiner"),
            new Row("amdgpu-regbank-combiner"),
            new Row("localizer"),
            new Row("gisel-combine"),
            new Row("regbankselect", "gisel-regbankselect"),
            new Row("amdgpu-global-isel-divergence-lowering"),
            new Row("amdgpu-regbankselect"),
            new Row("amdgpu-regbanklegalize"),
            new Row("instruction-select", "gisel-select"),
            new Row("si-wqm"),
            new Row("si-pre-allocate-wwm-regs"),
            new Row("gisel-expand-wave-modes"));

    /** The two ways to assign banks, of which a pipeline has one. */
    private enum Banks {
        EITHER,
        BY_MAPPING,
        BY_UNIFORMITY
    }

    /** @param isDefault whether it also runs when no flag says which passes do */
    private record Step(String pass, boolean isDefault, Banks banks) {}

    /** All of GlobalISel after translation. llc has the same passes at every {@code -O} level. */
    private static final List<Step> PIPELINE = List.of(
            new Step("amdgpu-prelegalizer-combiner", false, Banks.EITHER),
            new Step("localizer", false, Banks.EITHER),
            new Step("legalizer", true, Banks.EITHER),
            new Step("amdgpu-postlegalizer-combiner", false, Banks.EITHER),
            new Step("amdgpu-global-isel-divergence-lowering", true, Banks.EITHER),
            new Step("regbankselect", true, Banks.BY_MAPPING),
            new Step("amdgpu-regbankselect", true, Banks.BY_UNIFORMITY),
            new Step("amdgpu-regbanklegalize", true, Banks.BY_UNIFORMITY),
            new Step("amdgpu-regbank-combiner", false, Banks.EITHER),
            new Step("instruction-select", true, Banks.EITHER));

    /** Only the targets up to the one that is asked for are loaded. */
    private static final Iterable<Target> TARGETS = Target.all();

    /** Passes keep the tables that they build, so each is made once. */
    private static final Map<Target, Map<String, Pass>> MADE = new ConcurrentHashMap<>();

    private Passes() {}

    public static List<String> names() {
        return TABLE.stream().map(Row::name).toList();
    }

    /** Returns the passes that the settings choose: those named, a stretch of the pipeline, or the default ones. */
    public static List<String> chosen(Settings settings, Target target) {
        if (settings.passes != null) {
            for (String name : settings.passes) {
                require(name, target);
            }
            return settings.passes;
        }
        return settings.stretch != null
                ? settings.stretch.of(steps(settings, target).map(Step::pass).toList(), target.release())
                : steps(settings, target)
                        .filter(Step::isDefault)
                        .map(Step::pass)
                        .toList();
    }

    /** The same for the target that the flags choose, in a release. */
    public static List<String> chosen(Settings settings, Release release) {
        return chosen(settings, Subtargets.target(settings).in(release));
    }

    private static void require(String pass, Target target) {
        if (!target.hasPass(pass)) {
            throw new InputError(
                    SourceLine.NONE,
                    target.architecture() + " has no pass '" + pass + "'",
                    "its passes are "
                            + String.join(
                                    ", ",
                                    names().stream().filter(target::hasPass).toList()));
        }
    }

    /** Returns the whole pipeline, with the banks that the settings and the release choose. */
    public static List<String> pipeline(Settings settings, Release release) {
        return steps(settings, Subtargets.target(settings).in(release))
                .map(Step::pass)
                .toList();
    }

    private static Stream<Step> steps(Settings settings, Target target) {
        Release release = target.release();
        boolean isAlways = release.has(Release.Trait.BANKS_BY_UNIFORMITY);
        boolean byUniformity =
                Boolean.parseBoolean(settings.switches.getOrDefault(UNIFORM_BANKS_FLAG, Boolean.toString(isAlways)));
        if (isAlways && !byUniformity) {
            throw new InputError(
                    SourceLine.NONE,
                    release + " always assigns banks by uniformity, so -" + UNIFORM_BANKS_FLAG + " cannot be off",
                    "-run-pass can still name regbankselect");
        }
        if (byUniformity) {
            require("amdgpu-regbankselect", target);
        }
        Banks unwanted = byUniformity ? Banks.BY_MAPPING : Banks.BY_UNIFORMITY;
        return PIPELINE.stream().filter(step -> step.banks != unwanted && target.hasPass(step.pass));
    }

    public static Row named(String name) {
        for (Row row : TABLE) {
            if (row.name.equals(name)) {
                return row;
            }
        }
        String hint = Spelling.hint("", name, names());
        throw new InputError(
                SourceLine.NONE,
                "unknown pass '" + name + "'",
                hint.isEmpty() ? "the passes are " + String.join(", ", names()) : hint);
    }

    static Pass instance(Row row, Target target) {
        return MADE.computeIfAbsent(target, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(row.name, unused -> row.make(target));
    }

    /** Returns the target of an architecture in the oldest release that knows it; for an empty name, the first. */
    public static synchronized Target target(String architecture) {
        List<String> known = new ArrayList<>();
        for (Target target : TARGETS) {
            for (Release release : Release.ALL) {
                if (architecture.isEmpty() || target.in(release).isNamed(architecture)) {
                    return target.in(release);
                }
            }
            known.add(target.architecture());
        }
        throw new InputError(
                SourceLine.NONE,
                "unknown target '" + architecture + "'",
                "the targets are " + String.join(", ", known));
    }
}
