package dev.gisel.checks.internal.run;

import java.util.ArrayList;
import java.util.List;

/**
 * An {@code llc} in a RUN line, for those who want its flags but not to run the line.
 *
 * @param flags its words, without the test's own name
 * @param obstacle why the call cannot be made by itself, or empty
 */
public record LlcCall(int line, List<String> flags, String obstacle) {
    private static final String SELF = "%s";

    /** Throws {@link InputError} for a RUN line that cannot be read. */
    public static List<LlcCall> allIn(TestFile test) {
        String folder = String.valueOf(test.path().toAbsolutePath().getParent());
        List<LlcCall> calls = new ArrayList<>();
        for (TestFile.Statement statement : Script.of(test)) {
            int line = statement.line().number();
            try {
                for (RunLine.Command command : new RunLine(
                                statement, word -> word.replace("%S", folder).replace("%p", folder))
                        .commands) {
                    List<String> words = new ArrayList<>(command.words().stream()
                            .dropWhile(word -> word.equals("not") || word.equals("--crash"))
                            .toList());
                    if (!words.isEmpty() && words.remove(0).equals("llc")) {
                        boolean readsTest = words.remove(SELF)
                                || command.redirections().contains(new RunLine.Redirection("<", SELF));
                        calls.add(new LlcCall(line, words, readsTest ? "" : "its llc does not read the test itself"));
                    }
                }
            } catch (Unsupported e) {
                calls.add(new LlcCall(line, List.of(), e.reason));
            }
        }
        return calls;
    }
}
