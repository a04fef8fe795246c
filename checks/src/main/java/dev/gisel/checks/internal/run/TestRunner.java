package dev.gisel.checks.internal.run;

import dev.gisel.checks.internal.run.TestFile.Keyword;
import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.checks.internal.run.TestResult.Failure;
import dev.gisel.checks.internal.run.TestResult.Functions;
import dev.gisel.checks.internal.run.TestResult.Lines;
import dev.gisel.checks.internal.run.TestResult.Status;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.InputError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a test file its result, with a set of tools. Any thread may use an instance. */
public final class TestRunner {
    private static final int REASONS_SHOWN = 3;

    private final Map<String, Tool> tools;

    private TestRunner(Map<String, Tool> tools) {
        this.tools = tools;
    }

    /** Returns a runner whose {@code llc} gets these arguments before those of the RUN line. */
    public static TestRunner withLlcArguments(List<String> arguments) {
        return withLlc(new LlcTool(arguments));
    }

    public static TestRunner withLlc(Tool llc) {
        return new TestRunner(Map.of("llc", llc, "FileCheck", new FileCheckTool()));
    }

    /** Returns a runner with one tool added or replaced. */
    public TestRunner with(String name, Tool tool) {
        Map<String, Tool> more = new HashMap<>(tools);
        more.put(name, tool);
        return new TestRunner(more);
    }

    public @Nullable Tool tool(String name) {
        return tools.get(name);
    }

    public TestResult run(TestFile test) {
        Functions unchecked = new Functions(0, 0, test.functionCount());
        try {
            test.requireUtf8();
            requireSupport(test);
            boolean shouldFail = test.expectsFailure();
            Execution execution = new Execution(test, tools, Set.of());
            Status status = statusOf(execution, shouldFail);
            TestResult result = new TestResult(
                    test.name(),
                    status,
                    whySkipped(execution, status),
                    status == Status.FAIL ? execution.failures : List.of(),
                    status == Status.PASS || status == Status.FAIL ? count(test, execution) : unchecked,
                    execution.lines());
            return result.withNote(
                    switch (status) {
                        case XPASS -> "passed, but XFAIL expects it to fail";
                        case FAIL -> blame(test, execution);
                        default -> "";
                    });
        } catch (Unsupported e) {
            return new TestResult(test.name(), Status.UNSUPPORTED, e.reason, List.of(), unchecked, Lines.NONE);
        } catch (InputError e) {
            return TestResult.broken(test, Problem.of(test, e.toDiagnostic(Diagnostic.Severity.ERROR, test.name())));
        }
    }

    private static void requireSupport(TestFile test) {
        for (Keyword keyword : List.of(Keyword.REQUIRES, Keyword.UNSUPPORTED)) {
            for (Statement statement : test.statements(keyword)) {
                if (FeatureExpression.anyIs(keyword == Keyword.UNSUPPORTED, statement)) {
                    throw new Unsupported(keyword + ": " + statement.text());
                }
            }
        }
    }

    private static Status statusOf(Execution execution, boolean shouldFail) {
        Lines lines = execution.lines();
        if (!execution.failures.isEmpty()) {
            return shouldFail ? Status.XFAIL : Status.FAIL;
        }
        if (lines.ran() + lines.handedOn() == 0) {
            return Status.UNSUPPORTED;
        }
        return lines.skipped() > 0 ? Status.PARTIAL : shouldFail ? Status.XPASS : Status.PASS;
    }

    /** Gives each reason once, with the first line that was skipped for it. */
    private static String whySkipped(Execution execution, Status status) {
        Map<String, String> reasons = new LinkedHashMap<>();
        execution.skipped.forEach((line, reason) -> reasons.putIfAbsent(
                reason, status == Status.UNSUPPORTED ? reason : "skipped line " + line + ": " + reason));
        return reasons.isEmpty() && status == Status.UNSUPPORTED
                ? "has no RUN line"
                : reasons.values().stream().limit(REASONS_SHOWN).collect(Collectors.joining("; "));
    }

    private String blame(TestFile test, Execution failed) {
        try {
            Set<Correction> blamed = Corrections.behind(failed, off -> new Execution(test, tools, off));
            String names = blamed.stream().map(Correction::label).collect(Collectors.joining(","));
            String summaries = blamed.stream().map(Correction::summary).collect(Collectors.joining("; "));
            return blamed.isEmpty()
                    ? ""
                    : "would pass with --as-llvm=" + names + " (gisel corrects LLVM: " + summaries + ")";
        } catch (InputError failsThatWayToo) {
            return "";
        }
    }

    private static Functions count(TestFile test, Execution execution) {
        Set<String> blamed = new HashSet<>();
        for (Failure failure : execution.failures) {
            blamed.add(failure.problem().function());
        }
        boolean othersPassed = !blamed.remove("") && execution.sawEveryFunction && execution.skipped.isEmpty();
        int others = Math.max(0, test.functionCount() - blamed.size());
        return new Functions(othersPassed ? others : 0, blamed.size(), othersPassed ? 0 : others);
    }
}
