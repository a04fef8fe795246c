package dev.gisel.service.internal;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheck;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code gisel filecheck}. */
final class FileCheckCommand implements Command {
    private static final String HELP = """
            Usage: gisel filecheck [FLAGS] CHECKFILE

            Holds standard input to the CHECK lines of CHECKFILE, as LLVM's FileCheck does. Exits 0 if they hold,
            1 if not, and 2 if nothing can be checked. Flags take one dash or two; FILECHECK_OPTS adds more.

              --input-file FILE               the text to check, in place of standard input
              --check-prefix P                P in place of CHECK; may be repeated
              --check-prefixes P,Q            several at once
              --comment-prefixes P,Q          in place of COM and RUN
              --allow-unused-prefixes         a prefix need not occur in CHECKFILE
              --allow-empty                   the input may be empty
              --implicit-check-not PATTERN    a CHECK-NOT before and after every match
              --match-full-lines              a match must cover its line
              --strict-whitespace             spaces and tabs must match exactly
              --ignore-case                   upper and lower case are the same
              --enable-var-scope              each label forgets the variables that do not start with $
              --allow-deprecated-dag-overlap  the matches of CHECK-DAG lines may overlap
              -DNAME=VALUE                    defines a string variable
              -D#[%FORMAT,]NAME=EXPRESSION    defines a numeric variable
              -v, -vv                         reports good matches too; and absent and skipped ones
              --color                         colours the dump
              --dump-input WHEN               always, fail (the default), never or help
              --dump-input-filter LINES       all, annotation-full, annotation or error
              --dump-input-context N          lines around those; default: 5

            A dump shows the input's lines by number. Under a line stand the directive and its own line number, then
              ^~~  a match
              !~~  a match that is an error: excluded, or on the wrong line
              X~~  the start of a search that found nothing
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) {
        return !OwnFiles.areAmong(ShellWords.split(console.variable("FILECHECK_OPTS")), console);
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        List<String> arguments = new ArrayList<>(ShellWords.split(console.variable("FILECHECK_OPTS")));
        arguments.addAll(words);
        try {
            FileCheckOptions options = FileCheckOptions.parse(arguments);
            if (options.asksForVersion()) {
                return Commands.run(List.of("--version"), console);
            }
            if (options.asksForHelp()) {
                console.print(HELP);
                return DONE;
            }
            FileCheck result = FileCheck.run(options, console::read);
            console.printError(result.report(console.showsColors()));
            return result.status();
        } catch (BadChecks e) {
            console.printError(e.diagnostic().render());
            return e.status();
        }
    }
}
