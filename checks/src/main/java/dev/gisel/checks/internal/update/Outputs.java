package dev.gisel.checks.internal.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Stands in for FileCheck in one test, keeps what each RUN line would have checked, and shares out the prefixes. */
final class Outputs implements Tool {
    private record Run(int line, List<String> prefixes, Map<String, List<String>> bodies) {}

    /** What could not be given CHECK lines. */
    final List<String> warnings = new ArrayList<>();

    private final List<Run> runs = new ArrayList<>();

    /** Prefixes that check something other than MIR, such as error messages. Their lines are the user's. */
    private final Set<String> handWritten = new HashSet<>();

    @Override
    public Job prepare(List<String> arguments, TestFile test) {
        return call -> {
            try {
                FileCheckOptions options = FileCheckOptions.parse(arguments);
                String input = new String(call.read(options.inputFile()), UTF_8);
                if (input.startsWith("---") && call.workspace().isTest(options.checkFile())) {
                    runs.add(new Run(call.runLine().number(), options.checkPrefixes(), bodies(input)));
                } else {
                    handWritten.addAll(options.checkPrefixes());
                }
                return 0;
            } catch (BadChecks e) {
                call.report(
                        "FileCheck: " + e.diagnostic().message(), e.diagnostic().hint());
                return e.status();
            }
        };
    }

    private static Map<String, List<String>> bodies(String mir) {
        List<String> lines = mir.lines().toList();
        Map<String, List<String>> bodies = new HashMap<>();
        for (Body body : Body.findAll(lines)) {
            bodies.put(body.function(), lines.subList(body.start(), body.end()));
        }
        return bodies;
    }

    /** The prefixes whose lines are written anew. */
    Set<String> prefixes() {
        Set<String> prefixes = new LinkedHashSet<>();
        runs.forEach(run -> prefixes.addAll(run.prefixes));
        prefixes.removeAll(handWritten);
        return prefixes;
    }

    /** Gives each RUN line the first of its prefixes on which all that share the prefix agree. */
    Map<String, List<String>> bodiesByPrefix(String function) {
        Map<String, List<String>> chosen = new LinkedHashMap<>();
        for (Run run : runs) {
            List<String> body = run.bodies.get(function);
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

    private boolean fits(String prefix, String function, List<String> body, Map<String, List<String>> chosen) {
        return runs.stream()
                .filter(run -> run.prefixes.contains(prefix))
                .allMatch(run -> Objects.equals(run.bodies.get(function), body) && !isServed(run, chosen));
    }

    private static boolean isServed(Run run, Map<String, List<String>> chosen) {
        return run.prefixes.stream().anyMatch(chosen::containsKey);
    }
}
