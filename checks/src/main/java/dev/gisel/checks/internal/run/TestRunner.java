package dev.gisel.checks.internal.run;

import dev.gisel.checks.internal.run.TestFile.Keyword;
import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.checks.internal.run.TestResult.Failure;
import dev.gisel.checks.internal.run.TestResult.Functions;
import dev.gisel.checks.internal.run.TestResult.Status;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a test file its result, with a set of tools. Any thread may use an instance. */
public final class TestRunner {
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

    public TestResult run(TestFile test) {
        Functions unchecked = new Functions(0, 0, test.functionCount());
        try {
            requireSupport(test);
            boolean shouldFail = false;
            for (Statement statement : test.statements(Keyword.XFAIL)) {
                shouldFail |= Condition.anyIs(true, statement);
            }
            Execution execution = new Execution(test, tools);
            boolean failed = !execution.failures.isEmpty();
            if (shouldFail) {
                String note = failed ? "" : "passed, but XFAIL expects it to fail";
                return new TestResult(test.name(), failed ? Status.XFAIL : Status.XPASS, note, List.of(), unchecked);
            }
            return new TestResult(
                    test.name(), failed ? Status.FAIL : Status.PASS, "", execution.failures, count(test, execution));
        } catch (Unsupported e) {
            return new TestResult(test.name(), Status.UNSUPPORTED, e.reason, List.of(), unchecked);
        } catch (InputError e) {
            return TestResult.broken(test, Problem.of(test, e.toDiagnostic(Diagnostic.Severity.ERROR, test.name())));
        }
    }

    private static void requireSupport(TestFile test) {
        for (Keyword keyword : List.of(Keyword.REQUIRES, Keyword.UNSUPPORTED, Keyword.DEFINE, Keyword.REDEFINE)) {
            boolean isCondition = keyword == Keyword.REQUIRES || keyword == Keyword.UNSUPPORTED;
            for (Statement statement : test.statements(keyword)) {
                if (!isCondition || Condition.anyIs(keyword == Keyword.UNSUPPORTED, statement)) {
                    throw new Unsupported(keyword + ": " + statement.text());
                }
            }
        }
    }

    private static Functions count(TestFile test, Execution execution) {
        Set<String> blamed = new HashSet<>();
        for (Failure failure : execution.failures) {
            blamed.add(failure.problem().function());
        }
        boolean othersPassed = !blamed.remove("") && execution.sawEveryFunction;
        int others = Math.max(0, test.functionCount() - blamed.size());
        return new Functions(othersPassed ? others : 0, blamed.size(), othersPassed ? 0 : others);
    }
}
