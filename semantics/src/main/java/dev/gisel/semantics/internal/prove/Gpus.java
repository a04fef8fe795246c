package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The processors for which rules are proved. */
public final class Gpus {
    /** Each setting of this many features is tried. */
    static final int MOST_FEATURES = 8;

    /** A processor, and the words that ask for it after {@code -mcpu=}. */
    record Choice(Subtarget subtarget, String words) {}

    private final Settings settings;
    private final Target target;
    private final String only;
    private final Map<String, Choice> made = new HashMap<>();
    private final List<Gpus> releases = new ArrayList<>();
    private List<Choice> all = List.of();

    /** @param only the one processor to use, or empty */
    public Gpus(Settings settings, String only) {
        this.settings = settings;
        this.target = Subtargets.target(settings);
        this.only = only;
    }

    public Target target() {
        return target;
    }

    /** Returns these and, unless a release was asked for, those of the later ones, for rules that only they can have. */
    List<Gpus> releasesToTry() {
        if (releases.isEmpty()) {
            releases.add(this);
            for (Release later : settings.release == null ? Release.ALL : List.<Release>of()) {
                if (target.in(later).release().number() > target.release().number()) {
                    Settings copy = settings.copy();
                    copy.release = later;
                    releases.add(new Gpus(copy, only));
                }
            }
        }
        return releases;
    }

    private Choice choice(String processor, String changes) {
        String features = Stream.of(settings.features, changes)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(","));
        return made.computeIfAbsent(
                processor + (features.isEmpty() ? "" : " -mattr=" + features),
                words -> new Choice(target.subtarget(settings.triple, processor, features), words));
    }

    /** Returns one of each generation. */
    List<Choice> few() {
        return (only.isEmpty() ? target.generations() : List.of(only))
                .stream().map(name -> choice(name, "")).toList();
    }

    /** Returns one for each set of features that some processor has. */
    List<Choice> all() {
        if (!all.isEmpty()) {
            return all;
        }
        List<String> names = only.isEmpty() ? target.names(Target.Vocabulary.PROCESSORS) : List.of();
        all = differingIn(
                target.names(Target.Vocabulary.FEATURES),
                Stream.concat(few().stream(), names.stream().map(name -> choice(name, ""))));
        return all;
    }

    /** Returns one for each setting of these features that a processor has, or can be given with {@code -mattr}. */
    List<Choice> withEachSettingOf(List<String> features) {
        if (features.isEmpty()) {
            return few().subList(0, 1);
        }
        List<Choice> choices = new ArrayList<>(all());
        for (int setting = 0;
                only.isEmpty() && features.size() <= MOST_FEATURES && setting < 1 << features.size();
                setting++) {
            int bits = setting;
            // Switching a feature on switches on those that it implies, so what is to be off comes last.
            String changes = IntStream.range(0, features.size())
                    .mapToObj(index -> ((bits >> index & 1) == 1 ? "+" : "-") + features.get(index))
                    .sorted()
                    .collect(Collectors.joining(","));
            try {
                choices.add(choice(target.generations().get(0), changes));
            } catch (InputError excludeEachOther) {
                // No function can be compiled so.
            }
        }
        return differingIn(features, choices.stream());
    }

    /** Returns a processor, and those others that have the same setting of some features. */
    static List<Choice> like(Choice model, List<String> features, List<Choice> others) {
        return Stream.concat(Stream.of(model), others.stream())
                .filter(other ->
                        features.stream().allMatch(name -> other.subtarget.has(name) == model.subtarget.has(name)))
                .distinct()
                .toList();
    }

    private static List<Choice> differingIn(List<String> features, Stream<Choice> choices) {
        Map<List<String>, Choice> first = new LinkedHashMap<>();
        choices.forEach(choice -> first.putIfAbsent(
                features.stream().filter(choice.subtarget::has).toList(), choice));
        return List.copyOf(first.values());
    }
}
