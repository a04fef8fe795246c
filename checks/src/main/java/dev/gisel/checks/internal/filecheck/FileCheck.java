package dev.gisel.checks.internal.filecheck;

import dev.gisel.api.internal.FileFaults;
import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.filecheck.FileCheckOptions.Dump;
import java.io.IOException;
import java.util.List;

/** One run of FileCheck, and what came of it. */
public final class FileCheck {
    public static final int PASSED = 0;
    public static final int FAILED = 1;
    public static final int UNUSABLE = 2;

    private final FileCheckOptions options;
    private final LocatedText input;
    private final CheckMatcher matcher;

    /** Checks {@code input} against {@code checks}. Throws {@link BadChecks}. */
    public FileCheck(FileCheckOptions options, String checksName, byte[] checks, String inputName, byte[] input) {
        CheckFile file = new CheckFile(new LocatedText(checksName, checks), options);
        if (input.length == 0 && !options.allowEmpty) {
            throw new BadChecks(UNUSABLE, inputName, "the input is empty", "--allow-empty permits this");
        }
        this.options = options;
        this.input = new LocatedText(inputName, Bytes.normalized(input, 0, input.length, options.strictWhitespace));
        this.matcher = new CheckMatcher(file, options, this.input);
        matcher.run();
    }

    /** Gives the bytes of a file, or of standard input for a dash. */
    public interface Inputs {
        byte[] read(String name) throws IOException;
    }

    /** Runs on the files that the options name. Throws {@link BadChecks}. */
    public static FileCheck run(FileCheckOptions options, Inputs inputs) {
        String checks = options.checkFile();
        String input = options.inputFile();
        if (checks.isEmpty()) {
            throw new BadChecks(UNUSABLE, "", "no check file is named", "gisel filecheck --help says more");
        }
        return new FileCheck(options, shown(checks), read(inputs, checks), shown(input), read(inputs, input));
    }

    private static String shown(String name) {
        return name.equals("-") ? "<stdin>" : name;
    }

    private static byte[] read(Inputs inputs, String name) {
        try {
            return inputs.read(name);
        } catch (IOException e) {
            throw new BadChecks(UNUSABLE, name, FileFaults.cause(e), "");
        }
    }

    public int status() {
        return matcher.mismatches.isEmpty() ? PASSED : FAILED;
    }

    public List<Mismatch> mismatches() {
        return matcher.mismatches;
    }

    /** Whether every section was checked. None is after a label that is not found. */
    public boolean reachedTheEnd() {
        return matcher.reachedTheEnd;
    }

    /** What the command prints on standard error. */
    public String report(boolean onTerminal) {
        Colors colors = Colors.when(options.color == null ? onTerminal : options.color);
        StringBuilder out = new StringBuilder();
        for (Finding finding : matcher.findings) {
            if (finding.isError() || options.dump() == Dump.NEVER) {
                out.append(finding.diagnostic().render());
            }
        }
        if (options.dump() == Dump.ALWAYS || (options.dump() == Dump.FAIL && status() != PASSED)) {
            out.append('\n').append(InputDump.render(input, matcher.findings, options, colors));
        }
        return out.toString();
    }
}
