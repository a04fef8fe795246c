package dev.gisel.checks.internal.filecheck;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** FileCheck's command line. Flags take one dash or two, and a value after {@code =} or as the next word. */
public final class FileCheckOptions {
    /** When the input is dumped. Of several, the earliest here wins. */
    enum Dump {
        HELP,
        ALWAYS,
        FAIL,
        NEVER
    }

    /** Which lines a dump shows. Of several, the earliest here wins. */
    enum Filter {
        ALL,
        ANNOTATION_FULL,
        ANNOTATION,
        ERROR
    }

    private static final int DEFAULT_CONTEXT = 5;

    final List<String> prefixes = new ArrayList<>();
    final List<String> implicitNots = new ArrayList<>();
    final List<String> definitions = new ArrayList<>();
    boolean allowEmpty;
    boolean allowUnusedPrefixes;
    boolean allowDagOverlap;
    boolean strictWhitespace;
    boolean matchFullLines;
    boolean ignoreCase;
    boolean scopedVariables;
    boolean verbose;
    boolean veryVerbose;

    @Nullable
    Boolean color;

    private final List<String> comments = new ArrayList<>();
    private boolean help;
    private boolean version;
    private String checkFile = "";
    private String inputFile = "-";
    private @Nullable Dump dump;
    private @Nullable Filter filter;
    private int context = -1;

    private FileCheckOptions() {}

    /** Throws {@link BadChecks}. */
    public static FileCheckOptions parse(List<String> arguments) {
        FileCheckOptions options = new FileCheckOptions();
        boolean flagsEnded = false;
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            if (flagsEnded || !word.startsWith("-") || word.equals("-")) {
                if (!options.checkFile.isEmpty()) {
                    throw usage("there are two check files, " + options.checkFile + " and " + word);
                }
                options.checkFile = word;
            } else if (word.equals("--")) {
                flagsEnded = true;
            } else {
                options.readFlag(word.substring(word.startsWith("--") ? 2 : 1), words);
            }
        }
        options.validatePrefixes();
        return options;
    }

    /** The check file's name, or empty if none was given. */
    public String checkFile() {
        return checkFile;
    }

    public boolean asksForHelp() {
        return help || dump == Dump.HELP;
    }

    public boolean asksForVersion() {
        return version;
    }

    public String inputFile() {
        return inputFile;
    }

    public List<String> checkPrefixes() {
        return prefixes.isEmpty() ? List.of("CHECK") : prefixes;
    }

    List<String> commentPrefixes() {
        return comments.isEmpty() ? List.of("COM", "RUN") : comments;
    }

    Dump dump() {
        return dump == null ? Dump.FAIL : dump;
    }

    Filter filter() {
        return filter != null ? filter : dump() == Dump.ALWAYS ? Filter.ALL : Filter.ERROR;
    }

    int context() {
        return context < 0 ? DEFAULT_CONTEXT : context;
    }

    private void readFlag(String flag, Iterator<String> words) {
        if (flag.startsWith("D")) {
            if (flag.length() == 1) {
                throw usage("-D needs NAME=VALUE, with no space before it");
            }
            definitions.add(flag.substring(1));
            return;
        }
        int equals = flag.indexOf('=');
        Flag given = equals < 0
                ? new Flag(flag, null, words)
                : new Flag(flag.substring(0, equals), flag.substring(equals + 1), words);
        switch (given.name()) {
            case "check-prefix" -> prefixes.add(given.value());
            case "check-prefixes" -> prefixes.addAll(given.list());
            case "comment-prefixes" -> comments.addAll(given.list());
            case "implicit-check-not" -> implicitNots.add(given.value());
            case "input-file" -> inputFile = given.value();
            case "allow-empty" -> allowEmpty = given.isOn();
            case "allow-unused-prefixes" -> allowUnusedPrefixes = given.isOn();
            case "allow-deprecated-dag-overlap" -> allowDagOverlap = given.isOn();
            case "strict-whitespace" -> strictWhitespace = given.isOn();
            case "match-full-lines" -> matchFullLines = given.isOn();
            case "ignore-case" -> ignoreCase = given.isOn();
            case "enable-var-scope" -> scopedVariables = given.isOn();
            case "v" -> verbose = given.isOn();
            case "vv" -> veryVerbose = given.isOn();
            case "color" -> color = given.isOn();
            case "dump-input" -> dump = given.earliest(Dump.values(), dump);
            case "dump-input-filter" -> filter = given.earliest(Filter.values(), filter);
            case "dump-input-context" -> context = Math.max(context, given.number());
            case "h", "help" -> help = true;
            case "version" -> version = true;
            default -> throw usage("unknown flag --" + given.name());
        }
    }

    private void validatePrefixes() {
        List<String> all = new ArrayList<>(checkPrefixes());
        all.addAll(commentPrefixes());
        Set<String> seen = new HashSet<>();
        for (String prefix : all) {
            boolean wellFormed = !prefix.isEmpty();
            for (int i = 0; i < prefix.length(); i++) {
                wellFormed &= Bytes.isPrefixPart(prefix.charAt(i));
            }
            if (!wellFormed || !seen.add(prefix)) {
                String fault = wellFormed
                        ? "comes twice among the check and comment prefixes"
                        : "must be made of letters, digits, '-' and '_'";
                throw new BadChecks(FileCheck.UNUSABLE, "", "the prefix '" + prefix + "' " + fault, "");
            }
        }
    }

    private static BadChecks usage(String message) {
        return new BadChecks(FileCheck.FAILED, "", message, "gisel filecheck --help lists the flags");
    }

    private record Flag(String name, @Nullable String attached, Iterator<String> following) {
        String value() {
            if (attached == null && !following.hasNext()) {
                throw usage("--" + name + " needs a value");
            }
            return attached != null ? attached : following.next();
        }

        List<String> list() {
            return List.of(value().split(",", -1));
        }

        boolean isOn() {
            return switch (attached == null ? "" : attached) {
                case "", "1", "true", "True", "TRUE" -> true;
                case "0", "false", "False", "FALSE" -> false;
                default -> throw usage("--" + name + " is true or false, not '" + attached + "'");
            };
        }

        int number() {
            String value = value();
            if (!value.matches("[0-9]{1,9}")) {
                throw usage("--" + name + " needs a number, not '" + value + "'");
            }
            return Integer.parseInt(value);
        }

        <E extends Enum<E>> E earliest(E[] choices, @Nullable E soFar) {
            String value = value();
            List<String> spellings = new ArrayList<>();
            for (E choice : choices) {
                spellings.add(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            }
            if (!spellings.contains(value)) {
                throw usage("--" + name + " is one of " + String.join(", ", spellings) + ", not '" + value + "'");
            }
            E chosen = choices[spellings.indexOf(value)];
            return soFar != null && soFar.compareTo(chosen) < 0 ? soFar : chosen;
        }
    }
}
