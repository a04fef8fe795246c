package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.module.DenormalMode;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.gmir.internal.module.Triple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code llc}, in LLVM's spellings: one dash or two, and a value after an equals sign or a blank. */
public final class LlcArguments {
    public static final String STANDARD_STREAM = "-";

    private static final int MOST_THREADS = 256;

    /** @param value what the flag takes, for the help; empty for a flag that is on or off */
    private record Flag(String name, String value, String help) {}

    private static final List<Flag> FLAGS = List.of(
            new Flag("o", "OUT", "the output file; default: standard output"),
            new Flag("llvm", "22|23", "the release to speak; default: 23 if the triple, GPU or input needs it"),
            new Flag("mtriple", "TRIPLE", "the target; default: the module's, or amdgcn"),
            new Flag("march", "ARCH", "replaces the first part of the triple"),
            new Flag("mcpu", "GPU", "the GPU of functions that name none"),
            new Flag("mattr", "+A,-B", "turns features on and off"),
            new Flag("O", "0..3", "at -O0 the passes optimize as little as LLVM's do; default: -O2"),
            new Flag("run-pass", "PASS,...", "the passes to run, or 'none'"),
            new Flag("passes", "PASS,...", "the same as -run-pass"),
            new Flag("pipeline", "", "runs all of GlobalISel after translation: the combiners and the localizer too"),
            new Flag("start-before", "PASS", "runs that pipeline from this pass on"),
            new Flag("start-after", "PASS", "the same from the next one on; may name irtranslator"),
            new Flag("stop-before", "PASS", "runs that pipeline up to this pass"),
            new Flag("stop-after", "PASS", "the same, with this pass"),
            new Flag("rules", "FILE", "rules that come before the built-in ones; may be repeated"),
            new Flag("plugin", "JAR", "the same from a Java plug-in; may be repeated"),
            new Flag("as-llvm", "[NAME,...]", "switches off all corrections of LLVM, or those named after '='"),
            new Flag(Passes.UNIFORM_BANKS_FLAG, "", "assigns banks by uniformity, as LLVM 23 always does"),
            new Flag("regbankselect-fast", "", "takes each instruction's default mapping"),
            new Flag("regbankselect-greedy", "", "takes each instruction's cheapest mapping"),
            new Flag(
                    "global-isel-abort",
                    "0|1|2",
                    "on a failure: 1 stops, 0 marks the function failedISel, 2 also warns"),
            new Flag("pass-remarks-missed", "REGEX", "reports such failures for the passes that match"),
            new Flag("verify-machineinstrs", "", "verifies after each pass; the input always is"),
            new Flag("simplify-mir", "", "leaves out what the reader would assume"),
            new Flag("filetype", "asm|null", "'null' writes nothing"),
            new Flag("time-passes", "", "reports the time of each pass"),
            new Flag("threads", "N", "how many functions to work on at once; default: all cores"),
            new Flag("amdgpu-nsa-threshold", "N", "from how many image addresses on they stay apart"),
            new Flag("amdgpu-vgpr-index-mode", "", "indexes vector registers by mode, not by movrel"),
            new Flag("amdgpu-mfma-vgpr-form", "", "keeps matrix results out of accumulators where the GPU can"),
            new Flag("amdgpu-prealloc-sgpr-spill-vgprs", "", "also reserves the VGPRs that hold spilled SGPRs"),
            new Flag("amdhsa-code-object-version", "4|5|6", "for modules that name none"),
            new Flag("denormal-fp-math", "MODE", "the attribute of that name, for functions that lack it"),
            new Flag("denormal-fp-math-f32", "MODE", "the same for 32-bit floats"),
            new Flag(
                    IrFunction.CONTRACTION,
                    "fast|on|off",
                    "'fast' fuses products and sums that lack the flag contract"),
            new Flag("disable-gisel-legality-check", "", "accepted; no pass checks legality again"),
            new Flag("global-isel", "", "accepted; there is no other selector"),
            new Flag("x", "mir", "accepted; the input is always MIR"));

    private final Settings settings = new Settings();
    private final List<RuleLoader.Source> ruleSources = new ArrayList<>();
    private @Nullable String input;
    private String output = STANDARD_STREAM;
    private @Nullable Pattern remarks;

    /**
     * Reads the arguments that follow the command's name.
     *
     * @throws UsageError for a flag or a value that is not known
     */
    public LlcArguments(List<String> arguments) {
        read(arguments);
    }

    /** The same, with the number of threads that holds unless a flag gives one. */
    public LlcArguments(List<String> arguments, int threads) {
        settings.threads = threads;
        read(arguments);
    }

    private void read(List<String> arguments) {
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.startsWith("-") && !argument.equals(STANDARD_STREAM)) {
                readFlag(argument.substring(argument.startsWith("--") ? 2 : 1), rest);
            } else if (input == null) {
                input = argument;
            } else {
                throw new UsageError(
                        "two input files: '" + input + "' and '" + argument + "'", "name the output with -o");
            }
        }
        if (settings.passes != null && settings.stretch != null) {
            throw new UsageError(
                    "-run-pass names the passes, so no stretch of the pipeline can be chosen too",
                    "leave out -run-pass, or -pipeline, -start-before and its kin");
        }
    }

    /** Returns a line for each flag. */
    public static String help() {
        StringBuilder help = new StringBuilder();
        for (Flag flag : FLAGS) {
            help.append(String.format(
                    "  %-34s %s%n", "-" + flag.name + (flag.value.isEmpty() ? "" : "=" + flag.value), flag.help));
        }
        return help.toString();
    }

    private void readFlag(String written, Iterator<String> rest) {
        String text = written.length() == 2 && written.charAt(0) == 'O' ? "O=" + written.charAt(1) : written;
        int equals = text.indexOf('=');
        Flag flag = flagNamed(equals < 0 ? text : text.substring(0, equals));
        if (flag.name.equals("as-llvm")) {
            switchOff(
                    equals < 0 ? List.of() : List.of(text.substring(equals + 1).split(",", -1)));
            return;
        }
        if (equals < 0 && !flag.value.isEmpty() && !rest.hasNext()) {
            throw new UsageError("-" + flag.name + " needs a value", "write -" + flag.name + "=" + flag.value);
        }
        String value = equals >= 0 ? text.substring(equals + 1) : flag.value.isEmpty() ? "true" : rest.next();
        apply(flag, flag.value.isEmpty() ? Boolean.toString(isTrue(flag, value)) : value);
    }

    private static boolean isTrue(Flag flag, String value) {
        return choose(flag, value.toLowerCase(Locale.ROOT), "0", "false", "1", "true") >= 2;
    }

    private void switchOff(List<String> corrections) {
        try {
            settings.switchOff(corrections);
        } catch (InputError e) {
            throw new UsageError(String.valueOf(e.getMessage()), e.hint());
        }
    }

    /** Whether there is a flag of this name, which has no dash. */
    public static boolean knows(String name) {
        return name.matches("O[0-3]") || FLAGS.stream().anyMatch(flag -> flag.name.equals(name));
    }

    /** Returns the names of the flags whose value may stand in the next word. */
    public static List<String> flagsWithValues() {
        return FLAGS.stream()
                .filter(flag -> !flag.value.isEmpty() && !flag.value.startsWith("["))
                .map(Flag::name)
                .toList();
    }

    private static Flag flagNamed(String name) {
        for (Flag flag : FLAGS) {
            if (flag.name.equals(name)) {
                return flag;
            }
        }
        String hint = Spelling.hint("-", name, FLAGS.stream().map(Flag::name).toList());
        throw new UsageError(
                "unknown flag '-" + name + "'", hint.isEmpty() ? "'gisel llc --help' lists the flags" : hint);
    }

    private void apply(Flag flag, String value) {
        switch (flag.name) {
            case "o" -> output = value;
            case "rules", "plugin" -> ruleSources.add(new RuleLoader.Source(value, flag.name.equals("plugin")));
            case "llvm" -> settings.release = release(flag, value);
            case "mtriple" -> settings.triple = normalized(value);
            case "march" -> settings.architecture = value;
            case "mcpu" -> settings.processor = value;
            case "mattr" -> settings.features += (settings.features.isEmpty() ? "" : ",") + value;
            case "O" -> settings.optLevel = choose(flag, value, "0", "1", "2", "3");
            case "run-pass", "passes" -> addPasses(value);
            case "pipeline" -> settings.stretch = Boolean.parseBoolean(value) ? stretch() : settings.stretch;
            case "start-before", "start-after" ->
                settings.stretch = new Stretch(
                        end(flag, value, stretch().start()), stretch().stop());
            case "stop-before", "stop-after" ->
                settings.stretch = new Stretch(
                        stretch().start(), end(flag, value, stretch().stop()));
            case "global-isel-abort" ->
                settings.onFailure = Settings.OnFailure.values()[choose(flag, value, "0", "1", "2")];
            case "pass-remarks-missed" -> remarks = pattern(value);
            case "verify-machineinstrs" -> settings.verifyAfterPasses = Boolean.parseBoolean(value);
            case "simplify-mir" -> settings.simplify = Boolean.parseBoolean(value);
            case "threads" -> settings.threads = threads(value);
            case "x" -> choose(flag, value, "mir");
            case "filetype" ->
                settings.switches.put(flag.name, choose(flag, value, "asm", "null") == 0 ? "asm" : "null");
            case DenormalMode.ATTRIBUTE, DenormalMode.FLOAT_ATTRIBUTE -> {
                choose(flag, value, DenormalMode.TREATMENTS.toArray(new String[0]));
                settings.switches.put(flag.name, value);
            }
            case IrFunction.CONTRACTION -> {
                choose(flag, value, "fast", "on", "off");
                settings.switches.put(flag.name, value);
            }
            case "amdhsa-code-object-version" -> {
                choose(flag, value, "4", "5", "6");
                settings.switches.put(flag.name, value);
            }
            case "amdgpu-nsa-threshold" -> settings.switches.put(flag.name, decimal(flag, value));
            case "regbankselect-fast", "regbankselect-greedy" -> {
                settings.switches.keySet().removeAll(List.of("regbankselect-fast", "regbankselect-greedy"));
                settings.switches.put(flag.name, value);
            }
            default -> settings.switches.put(flag.name, value);
        }
    }

    /** Returns the triple as it is if its parts are in their places, since llc prints it. */
    private static String normalized(String triple) {
        try {
            Triple normalized = Triple.normalized(triple);
            // By their spellings, since a record's equals is slow to link.
            return normalized.toString().equals(Triple.asWritten(triple).toString()) ? triple : normalized.toString();
        } catch (InputError e) {
            throw new UsageError(e.getMessage(), e.hint());
        }
    }

    private static String decimal(Flag flag, String value) {
        long number = IrText.integer(value).orElse(-1);
        if (number >>> Integer.SIZE != 0) {
            throw new UsageError("-" + flag.name + " cannot be '" + value + "'", "it takes a whole number from 0 up");
        }
        return Long.toString(number);
    }

    private static int choose(Flag flag, String value, String... choices) {
        int index = Arrays.asList(choices).indexOf(value);
        if (index < 0) {
            throw new UsageError(
                    "-" + flag.name + " cannot be '" + value + "'", "it takes " + String.join(", ", choices));
        }
        return index;
    }

    private static Release release(Flag flag, String value) {
        return Release.ALL.get(choose(
                flag,
                value,
                Release.ALL.stream()
                        .map(release -> Integer.toString(release.number()))
                        .toArray(String[]::new)));
    }

    private Stretch stretch() {
        return settings.stretch == null ? Stretch.WHOLE : settings.stretch;
    }

    private static Stretch.End end(Flag flag, String pass, Stretch.@Nullable End earlier) {
        Stretch.End end = new Stretch.End(flag.name.endsWith("after"), pass);
        if (earlier != null && earlier.isAfter() != end.isAfter()) {
            String verb = flag.name.substring(0, flag.name.indexOf('-'));
            throw new UsageError(earlier.flag(verb) + " and " + end.flag(verb) + " contradict each other", "give one");
        }
        return end;
    }

    private void addPasses(String names) {
        List<String> passes = settings.passes == null ? new ArrayList<>() : settings.passes;
        for (String name : names.split(",", -1)) {
            if (!name.equals("none")) {
                passes.add(name);
            }
        }
        settings.passes = passes;
    }

    private static Pattern pattern(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (IllegalArgumentException e) {
            throw new UsageError("'" + regex + "' is not a regular expression", "'gisel*' matches every pass");
        }
    }

    /** Reads the value of {@code --threads}. */
    public static int threads(String value) {
        int threads = value.matches("[0-9]{1,4}") ? Integer.parseInt(value) : 0;
        if (threads < 1 || threads > MOST_THREADS) {
            throw new UsageError("--threads cannot be '" + value + "'", "it takes a number from 1 to " + MOST_THREADS);
        }
        return threads;
    }

    public Settings settings() {
        return settings;
    }

    /** Returns the rule files and plug-ins, which {@link RuleLoader} has yet to add to the settings. */
    public List<RuleLoader.Source> ruleSources() {
        return ruleSources;
    }

    public String input() {
        return input == null ? STANDARD_STREAM : input;
    }

    public String output() {
        return output;
    }

    public boolean writesNothing() {
        return "null".equals(settings.switches.get("filetype"));
    }

    public boolean timesPasses() {
        return "true".equals(settings.switches.get("time-passes"));
    }

    /** Whether {@code -pass-remarks-missed} asks for the failures of a pass. */
    public boolean wantsRemarksOf(Passes.Row pass) {
        return remarks != null && remarks.matcher(pass.remarkName()).find();
    }
}
