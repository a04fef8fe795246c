package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.semantics.internal.fuzz.Setup;
import dev.gisel.semantics.internal.fuzz.draw.FuzzTarget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Varies what the user's flags leave open: the processor, the release, the way to assign banks, and the passes. */
final class FuzzSetups {
    private static final String EXTRA_COMBINER = "gisel-combine";

    private final List<String> words;
    private final String llc;
    private final Settings given;
    private final FuzzTarget target;
    private final Console console;

    /** Takes llc's flags, and the value of {@code --llc} or empty. */
    FuzzSetups(List<String> words, String llc, Console console) {
        this.words = words;
        this.llc = llc;
        this.console = console;
        given = new LlcArguments(words).settings();
        target = Subtargets.target(given).part(FuzzTarget.class);
    }

    /** Returns the setups of each processor. */
    List<List<Setup>> all() throws IOException {
        boolean tours = given.processor.isEmpty() && !given.triple.matches("[a-z]+\\d+\\..*");
        if (tours && !llc.isEmpty()) {
            throw new UsageError("--llc needs a GPU", "name one, as in -mcpu=gfx1030");
        }
        List<List<Setup>> all = new ArrayList<>();
        for (List<String> processor : tours ? target.tour() : List.of(List.<String>of())) {
            List<String> flags = before(List.of("-mtriple=" + target.architecture()), before(processor, words));
            if (!tours || given.release != null) {
                all.add(setupsOf(flags));
                continue;
            }
            for (Release release : Release.ALL) {
                all.add(setupsOf(before(List.of("--llvm=" + release.number()), flags)));
            }
        }
        return all;
    }

    /** Puts flags before others, without those that the others have already. */
    private static List<String> before(List<String> defaults, List<String> others) {
        Set<String> names = others.stream().map(FuzzSetups::nameOf).collect(Collectors.toSet());
        return Stream.concat(defaults.stream().filter(flag -> !names.contains(nameOf(flag))), others.stream())
                .toList();
    }

    private static String nameOf(String flag) {
        return flag.replaceFirst("^-+", "").replaceFirst("=.*|(?<=^O)\\d$|(?<=^regbankselect).*", "");
    }

    private List<Setup> setupsOf(List<String> flags) throws IOException {
        LlcArguments base = new OwnFlags(flags).rest(console);
        Judges.Maker judges = Judges.maker(llc, base.settings());
        Release release = Subtargets.target(base.settings()).release();
        boolean choosesPasses = given.passes == null && given.stretch == null;
        List<Setup> setups = new ArrayList<>();
        for (List<String> way : target.ways(release)) {
            for (List<String> level :
                    choosesPasses ? List.of(List.<String>of(), List.of("-O0")) : List.of(List.<String>of())) {
                List<String> varied = before(level, before(way, flags));
                Settings settings = new LlcArguments(varied).settings();
                settings.rules = base.settings().rules;
                settings.release = release;
                List<String> usual = Passes.chosen(settings, release);
                for (List<String> passes :
                        choosesPasses && level.isEmpty() ? pipelines(settings, release) : List.of(usual)) {
                    Settings chosen = settings.copy();
                    chosen.passes = passes;
                    setups.add(new Setup(varied, chosen, (inputs, seed) -> judges.make(chosen, varied, inputs, seed)));
                }
            }
        }
        return setups;
    }

    /** A combiner takes apart what later rules look for, so some pipelines lack one or all. */
    private List<List<String>> pipelines(Settings settings, Release release) {
        List<String> whole = Passes.pipeline(settings, release);
        List<String> usual = Passes.chosen(settings, release);
        List<String> fromLegalizer = whole.subList(whole.indexOf(usual.get(0)), whole.size());
        List<String> extra = new ArrayList<>(usual);
        if (llc.isEmpty() && whole.size() > usual.size()) {
            extra.add(1, EXTRA_COMBINER);
        }
        return List.of(whole, whole, whole, whole, fromLegalizer, fromLegalizer, usual, usual, extra);
    }
}
