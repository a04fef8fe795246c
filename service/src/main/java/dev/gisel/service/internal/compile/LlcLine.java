package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.checks.internal.run.Unsupported;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command line of {@code llc}, with any of LLVM's flags, cut so that it can be shared out between gisel and LLVM. */
final class LlcLine {
    private static final Pattern TAKES_VALUE = Pattern.compile(
            "o|x|run-pass|passes|(start|stop)-(before|after)|mtriple|march|mcpu|mattr|filetype|rules|plugin|llvm");
    private static final Pattern INPUT_NAME = Pattern.compile("-|.*\\.(ll|bc|mir)");

    /**
     * @param name has no dashes; it is empty for an input file
     * @param words the one or two words in which it was written
     */
    record Flag(String name, String value, List<String> words) {}

    private final List<Flag> flags = new ArrayList<>();

    /** @param isFile tells an input from the value of a flag that gisel does not know */
    LlcLine(List<String> words, Predicate<String> isFile) {
        int at = 0;
        while (at < words.size()) {
            String word = words.get(at++);
            String[] parts = word.replaceFirst("^--?", "").split("=", 2);
            if (!isFlag(word)) {
                flags.add(new Flag("", word, List.of(word)));
            } else if (parts.length == 1 && at < words.size() && isValue(parts[0], words.get(at), isFile)) {
                flags.add(new Flag(parts[0], words.get(at), List.of(word, words.get(at++))));
            } else {
                flags.add(new Flag(parts[0], parts.length == 1 ? "" : parts[1], List.of(word)));
            }
        }
    }

    private static boolean isFlag(String word) {
        return word.startsWith("-") && word.length() > 1;
    }

    private static boolean isValue(String flag, String word, Predicate<String> isFile) {
        return TAKES_VALUE.matcher(flag).matches()
                || !(isFlag(word) || INPUT_NAME.matcher(word).matches() || isFile.test(word));
    }

    /** Returns the last flag whose name matches. */
    Optional<Flag> last(String names) {
        return flags.stream().filter(flag -> flag.name.matches(names)).reduce((first, second) -> second);
    }

    String value(String names, String otherwise) {
        return last(names).map(Flag::value).orElse(otherwise);
    }

    String input() {
        return value("", LlcArguments.STANDARD_STREAM);
    }

    String output() {
        return value("o", LlcArguments.STANDARD_STREAM);
    }

    boolean selectsGlobally() {
        return value("global-isel", "0").matches("|1|true|True|TRUE");
    }

    /** Returns the passes that the line names, which leaves out {@code none}. */
    List<String> passes() {
        return flags.stream()
                .filter(flag -> flag.name.matches("run-pass|passes"))
                .flatMap(flag -> Stream.of(flag.value.split(",", -1)))
                .filter(pass -> !pass.equals("none"))
                .toList();
    }

    /** Returns the words of the flags whose names pass a test. */
    List<String> words(Predicate<String> wanted) {
        return flags.stream()
                .filter(flag -> wanted.test(flag.name))
                .flatMap(flag -> flag.words.stream())
                .toList();
    }

    /** Returns the flags that hold for every pass, without files, and without those that say which passes run. */
    List<String> sharedWords(Predicate<String> wanted) {
        return words(
                name -> wanted.test(name) && !name.matches("|o|x|filetype|run-pass|passes|pipeline|(start|stop)-.*"));
    }

    /** Throws {@link Unsupported} for a flag that names the rules of LLVM's combiners, which are not gisel's. */
    void refuseRuleSwitches() {
        Optional<Flag> flag = last("amdgpu.*combiner-(disable|only-enable)-rule");
        if (flag.isPresent()) {
            throw new Unsupported("llc: gisel's combiners cannot obey -" + flag.get().name);
        }
    }

    /** Whether gisel's passes need to hear of a flag. */
    static boolean isGisels(String name) {
        return LlcArguments.knows(name) && !name.equals("global-isel");
    }
}
