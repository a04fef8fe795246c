package dev.gisel.service.internal;

import dev.gisel.semantics.internal.fuzz.RuleName;
import dev.gisel.semantics.internal.fuzz.Tally;
import dev.gisel.semantics.internal.judge.Finding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code gisel fuzz} prints, and the files that it writes. */
final class FuzzReport {
    private static final String IDLE_RULES = "idle-rules.txt";
    private static final String UNDECIDED = "undecided.txt";
    private static final int REASONS_SHOWN = 3;
    private static final int LONGEST_NAME = 70;

    private final Path folder;
    private final long seed;
    private final String llc;

    FuzzReport(Path folder, long seed, String llc) {
        this.folder = folder;
        this.seed = seed;
        this.llc = llc;
    }

    String progress(Tally tally, int count) {
        return "[" + tally.drawn() + "/" + count + "] " + tally.faultCount() + " findings"
                + (llc.isEmpty() ? ", " + rulesFired(tally) : "") + "\n";
    }

    private static String rulesFired(Tally tally) {
        int fired = tally.builtInCount() - tally.idleBuiltIn().size();
        return fired + " of " + tally.builtInCount() + " built-in rules fired (" + percent(fired, tally.builtInCount())
                + ")";
    }

    private static String percent(long part, long whole) {
        long tenths = 1000 * part / Math.max(1, whole);
        return tenths / 10 + "." + tenths % 10 + "%";
    }

    /** Writes a fault's test, and returns the lines that tell of it. */
    String written(Tally.Fault fault) {
        Finding finding = fault.finding();
        String words = finding.kind() + " " + (finding.rule().isEmpty() ? finding.pass() : finding.rule());
        String name = words.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        Path file = folder.resolve(
                name.substring(0, Math.min(name.length(), LONGEST_NAME)) + "-" + seed + "-" + fault.number() + ".mir");
        String heading = finding.kind() + " in " + finding.pass()
                + (finding.rule().isEmpty() ? "" : ", rule '" + finding.rule() + "'") + ": "
                + finding.message().replace('\n', ' ');
        String test = "# RUN: llc " + flagsOf(fault) + " -verify-machineinstrs %s -o - | FileCheck %s\n\n# " + heading
                + "\n"
                + (llc.isEmpty() ? "" : "# It is a fault of " + Path.of(llc).getFileName() + ".\n")
                + "# CHECK: name: f\n" + fault.mir();
        try {
            Files.writeString(file, test);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return heading + "\n  see " + file + "\n";
    }

    /** Rule files are named from the folder, so that the tests run from anywhere. */
    private String flagsOf(Tally.Fault fault) {
        OwnFlags flags = new OwnFlags(fault.setup().flags());
        flags.isOn("pipeline");
        flags.isOn("verify-machineinstrs");
        Stream.of("run-pass", "passes", "start-before", "start-after", "stop-before", "stop-after")
                .forEach(flags::values);
        List<String> files = new ArrayList<>();
        for (String name : List.of("rules", "plugin")) {
            for (String file : flags.values(name)) {
                Path path = folder.toAbsolutePath()
                        .normalize()
                        .relativize(Path.of(file).toAbsolutePath().normalize());
                files.add("--" + name + "="
                        + (path.toString().matches("[\\w./-]+") ? "%S/" + path : "\"%S/" + path + "\""));
            }
        }
        return Stream.of(
                        flags.left(),
                        files,
                        List.of("-run-pass=" + String.join(",", fault.finding().passes())))
                .flatMap(List::stream)
                .collect(Collectors.joining(" "));
    }

    String summary(Tally tally) throws IOException {
        long undecided =
                tally.reasons().values().stream().mapToLong(Long::longValue).sum();
        StringBuilder text = new StringBuilder()
                .append(tally.drawn() + " functions: " + tally.agreeing() + " agree, " + undecided + " undecided, ")
                .append(tally.drawn() - tally.agreeing() - undecided + " show " + tally.faultCount() + " findings")
                .append("; a verdict on " + percent(tally.drawn() - undecided, tally.drawn()) + "\n");
        tally.reasons().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(REASONS_SHOWN)
                .forEach(reason -> text.append("  " + reason.getValue() + " undecided: " + reason.getKey() + "\n"));
        Files.write(
                folder.resolve(UNDECIDED),
                tally.reasons().entrySet().stream()
                        .map(reason -> reason.getValue() + " " + reason.getKey())
                        .toList());
        if (llc.isEmpty()) {
            Path list = folder.resolve(IDLE_RULES);
            Files.write(
                    list, tally.idleBuiltIn().stream().map(RuleName::toString).toList());
            text.append(rulesFired(tally) + "; " + list + " lists the others\n");
        }
        return text.toString();
    }
}
