package dev.gisel.checks.internal.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Stands in for FileCheck in one test, keeps what each RUN line would have checked, and shares out the prefixes. */
final class Outputs implements Tool {
    private record Run(int line, List<String> prefixes, Map<String, Listing> bodies) {}

    /** What could not be given CHECK lines. */
    final List<String> warnings = new ArrayList<>();

    private final List<Run> runs = new ArrayList<>();

    /** Prefixes that check something other than code, such as error messages. Their lines are the user's. */
    private final Set<String> handWritten = new HashSet<>();

    /** The prefixes of the commands that have not run, once for each. */
    private final List<String> unheard = new ArrayList<>();

    @Override
    public Job prepare(List<String> arguments, TestFile test) {
        try {
            FileCheckOptions options = FileCheckOptions.parse(arguments);
            unheard.addAll(options.checkPrefixes());
            return call -> keep(options, call);
        } catch (BadChecks e) {
            return call -> {
                call.report(
                        "FileCheck: " + e.diagnostic().message(), e.diagnostic().hint());
                return e.status();
            };
        }
    }

    private int keep(FileCheckOptions options, Call call) throws IOException {
        String input = new String(call.read(options.inputFile()), UTF_8);
        Map<String, Listing> bodies = Listing.findAll(input);
        boolean isCode = Listing.isMir(input) || (call.workspace().test().isIr() && !bodies.isEmpty());
        if (isCode && call.workspace().isTest(options.checkFile())) {
            runs.add(new Run(call.runLine().number(), options.checkPrefixes(), bodies));
        } else {
            handWritten.addAll(options.checkPrefixes());
        }
        options.checkPrefixes().forEach(unheard::remove);
        return 0;
    }

    /** Returns a prefix that would be written anew, though a skipped RUN line uses it too. */
    Optional<String> sharedWithSkipped() {
        return prefixes().stream().filter(unheard::contains).findFirst();
    }

    /** Warns of each RUN line that prints the functions in another order than this, since checks go by the file's. */
    void compareOrder(List<String> functions) {
        Set<String> defined = new HashSet<>(functions);
        for (Run run : runs) {
            List<String> printed =
                    run.bodies.keySet().stream().filter(defined::contains).toList();
            if (!printed.equals(
                    functions.stream().filter(run.bodies::containsKey).toList())) {
                warnings.add("the RUN line on line " + run.line
                        + " prints the functions in another order: put each before its callers");
            }
        }
    }

    /** The prefixes whose lines are written anew. */
    Set<String> prefixes() {
        Set<String> prefixes = new LinkedHashSet<>();
        runs.forEach(run -> prefixes.addAll(run.prefixes));
        prefixes.removeAll(handWritten);
        return prefixes;
    }

    /** Gives each RUN line the first of its prefixes on which all that share the prefix agree. */
    Map<String, Listing> bodiesByPrefix(String function) {
        Map<String, Listing> chosen = new LinkedHashMap<>();
        for (Run run : runs) {
            Listing body = run.bodies.get(function);
            if (body == null || isServed(run, chosen) || handWritten.containsAll(run.prefixes)) {
                continue;
            }
            run.prefixes.stream()
                    .filter(prefix -> !handWritten.contains(prefix) && fits(prefix, function, body, chosen))
                    .findFirst()
                    .ifPresentOrElse(
                            prefix -> chosen.put(prefix, body),
                            () -> warnings.add("the RUN line on line " + run.line
                                    + " needs a prefix of its own to check " + function));
        }
        return chosen;
    }

    private boolean fits(String prefix, String function, Listing body, Map<String, Listing> chosen) {
        return runs.stream()
                .filter(run -> run.prefixes.contains(prefix))
                .allMatch(run -> body.isLike(run.bodies.get(function)) && !isServed(run, chosen));
    }

    private static boolean isServed(Run run, Map<String, Listing> chosen) {
        return run.prefixes.stream().anyMatch(chosen::containsKey);
    }
}
