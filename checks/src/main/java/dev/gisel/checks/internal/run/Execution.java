package dev.gisel.checks.internal.run;

import dev.gisel.api.internal.FileFaults;
import dev.gisel.checks.internal.run.RunLine.Command;
import dev.gisel.checks.internal.run.RunLine.Redirection;
import dev.gisel.checks.internal.run.TestFile.Keyword;
import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.checks.internal.run.TestResult.Failure;
import dev.gisel.gmir.internal.ir.InputError;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the RUN lines of one test, all of them even after a failure. A pipe fails if any command in it does. */
final class Execution {
    private record Step(Command command, Tool.Job job) {}

    final List<Failure> failures = new ArrayList<>();
    boolean sawEveryFunction = true;

    private final Workspace workspace;
    private final Map<String, Tool> tools;

    /** Throws {@link Unsupported}, or an input error for a RUN line that cannot be read. */
    Execution(TestFile test, Map<String, Tool> tools) {
        this.workspace = new Workspace(test);
        this.tools = tools;
        List<RunLine> lines = new ArrayList<>();
        List<List<Step>> plans = new ArrayList<>();
        for (Statement statement : test.statements(Keyword.RUN)) {
            RunLine line = new RunLine(statement, workspace::substitute);
            if (!line.commands.isEmpty()) {
                lines.add(line);
                locating(line, () -> plans.add(plan(line)));
            }
        }
        if (lines.isEmpty()) {
            throw new Unsupported("has no RUN line");
        }
        for (int i = 0; i < lines.size(); i++) {
            RunLine line = lines.get(i);
            List<Step> steps = plans.get(i);
            locating(line, () -> run(line, steps));
        }
    }

    private static void locating(RunLine line, Runnable work) {
        try {
            work.run();
        } catch (InvalidPathException e) {
            throw new InputError(line.line, "this line has a name that no file can have: " + e.getReason());
        }
    }

    private List<Step> plan(RunLine line) {
        List<Step> steps = new ArrayList<>();
        for (Command command : line.commands) {
            steps.add(new Step(command, job(command.words())));
        }
        return steps;
    }

    private Tool.Job job(List<String> words) {
        String name = words.get(0);
        int skipped = words.indexOf("--crash") == 1 ? 2 : 1;
        if (name.equals("not") && words.size() > skipped) {
            return negated(words.get(skipped), job(words.subList(skipped, words.size())));
        }
        Tool tool = tools.get(name);
        if (tool == null) {
            throw new Unsupported("needs the tool '" + name + "'");
        }
        return tool.prepare(words.subList(1, words.size()), workspace.test());
    }

    private static Tool.Job negated(String name, Tool.Job job) {
        return call -> {
            boolean failed = job.run(call) != 0;
            call.problems.clear();
            call.sawEveryFunction = false;
            if (!failed) {
                call.report(name + " succeeded, but 'not' expects it to fail", "");
            }
            return failed ? 0 : 1;
        };
    }

    private void run(RunLine line, List<Step> steps) {
        Map<String, List<Problem>> remarks = new HashMap<>();
        @Nullable Call culprit = null;
        byte[] piped = {};
        boolean skipping = false;
        for (Step step : steps) {
            String join = step.command.join();
            if (!join.equals("|")) {
                if (join.equals(";") && culprit != null) {
                    break;
                }
                skipping = join.equals(culprit == null ? "||" : "&&");
                culprit = skipping ? culprit : null;
                piped = new byte[0];
            }
            if (!skipping) {
                Call call = new Call(workspace, line.line, piped);
                culprit = !succeeds(step, call) && culprit == null ? call : culprit;
                piped = call.piped.toByteArray();
                for (Problem remark : call.remarks) {
                    remarks.put(remark.function(), List.of(remark));
                }
            }
        }
        if (culprit != null) {
            sawEveryFunction &= culprit.sawEveryFunction;
            for (Problem problem : culprit.problems) {
                failures.add(
                        new Failure(line.line.number(), problem, remarks.getOrDefault(problem.function(), List.of())));
            }
        }
    }

    private static boolean succeeds(Step step, Call call) {
        try {
            for (Redirection redirection : step.command.redirections()) {
                call.redirect(redirection);
            }
            return step.job.run(call) == 0;
        } catch (IOException e) {
            call.report(FileFaults.describe(e), "");
            return false;
        }
    }
}
