package dev.gisel.checks.internal.run;

import dev.gisel.api.internal.FileFaults;
import dev.gisel.checks.internal.run.RunLine.Command;
import dev.gisel.checks.internal.run.RunLine.Redirection;
import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.checks.internal.run.TestResult.Failure;
import dev.gisel.checks.internal.run.TestResult.Lines;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the RUN lines of one test, all of them even after a failure, and skips each that needs what is not there. A pipe
 * fails if any command in it does.
 */
final class Execution {
    /** The exit status of a program that a signal ended is this, plus the signal. */
    private static final int SIGNALLED = 128;

    final List<Failure> failures = new ArrayList<>();
    final Corrections corrections;

    /** Why lines were skipped, by their numbers. */
    final Map<Integer, String> skipped = new LinkedHashMap<>();

    boolean sawEveryFunction = true;

    private final Workspace workspace;
    private final Map<String, Tool> tools;
    private int ran;
    private int handedOn;

    /** Throws an input error for a RUN line that cannot be read. */
    Execution(TestFile test, Map<String, Tool> tools, Set<Correction> asLlvm) {
        this.tools = tools;
        this.corrections = new Corrections(asLlvm);
        this.workspace = new Workspace(test);
        try (workspace) {
            Script.of(test).forEach(this::runOrSkip);
        } catch (IOException e) {
            throw new InputError(SourceLine.NONE, FileFaults.describe(e));
        }
    }

    Lines lines() {
        return new Lines(ran, handedOn, skipped.size());
    }

    private void runOrSkip(Statement statement) {
        try {
            @Nullable RunLine line = null;
            try {
                line = new RunLine(statement, word -> PathSubstitutions.apply(word, workspace));
                run(line, plan(line));
            } catch (Unsupported e) {
                skipped.put(statement.line().number(), e.reason);
                oweOutputs(statement, line);
            }
        } catch (InvalidPathException e) {
            throw new InputError(statement.line(), "this line has a name that no file can have: " + e.getReason());
        } catch (UncheckedIOException e) {
            throw new InputError(statement.line(), FileFaults.describe(Objects.requireNonNull(e.getCause())));
        }
    }

    /** A line that could not even be read may have been meant to write anything under {@code %t}. */
    private void oweOutputs(Statement statement, @Nullable RunLine line) {
        int number = statement.line().number();
        if (line == null) {
            workspace.owe(workspace.scratch().toString(), number);
            return;
        }
        for (Command command : line.commands) {
            for (String word : command.words()) {
                String name = word.replaceFirst("^-[^=]*=", "");
                if (workspace.isOnDisk(name)) {
                    workspace.owe(name, number);
                }
            }
            for (Redirection redirection : command.redirections()) {
                if (redirection.writesFile()) {
                    workspace.owe(redirection.target(), number);
                }
            }
        }
    }

    /** Every tool hears of its command, even in a line that is skipped. */
    private List<Tool.Job> plan(RunLine line) {
        List<Tool.Job> jobs = new ArrayList<>();
        List<Unsupported> lacks = new ArrayList<>();
        for (Command command : line.commands) {
            try {
                jobs.add(job(command.words()));
            } catch (Unsupported e) {
                lacks.add(e);
            }
        }
        if (!lacks.isEmpty()) {
            throw lacks.get(0);
        }
        return jobs;
    }

    private Tool.Job job(List<String> words) {
        String name = words.get(0);
        boolean wantsCrash = words.indexOf("--crash") == 1;
        int start = wantsCrash ? 2 : 1;
        if (name.equals("not") && words.size() > start) {
            return negated(words.get(start), wantsCrash, job(words.subList(start, words.size())));
        }
        Tool tool = tools.get(name);
        if (tool == null) {
            throw new Unsupported("needs the tool '" + name + "'");
        }
        return tool.prepare(words.subList(1, words.size()), workspace.test());
    }

    private static Tool.Job negated(String name, boolean wantsCrash, Tool.Job job) {
        return call -> {
            int status = job.run(call);
            boolean crashed = status > SIGNALLED;
            call.sawEveryFunction = false;
            if (status != 0 && crashed == wantsCrash) {
                call.problems.clear();
                return 0;
            }
            String ending = status == 0 ? " succeeded" : crashed ? " crashed" : " failed without a crash";
            call.report(
                    name + ending + ", but "
                            + (wantsCrash ? "'not --crash' expects a crash" : "'not' expects it to fail"),
                    "");
            return 1;
        };
    }

    private void run(RunLine line, List<Tool.Job> jobs) {
        List<Call> calls = new ArrayList<>();
        @Nullable Call culprit = null;
        byte[] piped = {};
        boolean skipping = false;
        for (int index = 0; index < jobs.size(); index++) {
            Command command = line.commands.get(index);
            if (!command.join().equals("|")) {
                skipping = command.join().equals(culprit == null ? "||" : "&&");
                culprit = skipping ? culprit : null;
                piped = new byte[0];
            }
            if (!skipping) {
                Call call = new Call(workspace, line.line, corrections, new ByteArrayInputStream(piped));
                culprit = !succeeds(command, jobs.get(index), call) && culprit == null ? call : culprit;
                piped = call.piped.toByteArray();
                call.piped.reset();
                calls.add(call);
            }
        }
        if (!calls.isEmpty()) {
            record(line, calls, culprit);
        }
    }

    private void record(RunLine line, List<Call> calls, @Nullable Call culprit) {
        boolean isHandedOn = calls.stream().anyMatch(call -> call.ranProgram)
                && calls.stream().noneMatch(call -> call.ranGisel);
        handedOn += isHandedOn ? 1 : 0;
        ran += isHandedOn ? 0 : 1;
        if (culprit == null) {
            return;
        }
        Map<String, List<Problem>> remarks = new HashMap<>();
        calls.forEach(call -> call.remarks.forEach(remark -> remarks.put(remark.function(), List.of(remark))));
        sawEveryFunction &= culprit.sawEveryFunction;
        if (culprit.problems.isEmpty()) {
            culprit.report("a command of this line failed", "");
        }
        for (Problem problem : culprit.problems) {
            failures.add(new Failure(
                    line.line.number(), isHandedOn, problem, remarks.getOrDefault(problem.function(), List.of())));
        }
    }

    private static boolean succeeds(Command command, Tool.Job job, Call call) {
        try {
            for (Redirection redirection : command.redirections()) {
                call.redirect(redirection);
            }
            int status = job.run(call);
            call.finish();
            return status == 0;
        } catch (IOException e) {
            call.report(FileFaults.describe(e), "");
            return false;
        }
    }
}
