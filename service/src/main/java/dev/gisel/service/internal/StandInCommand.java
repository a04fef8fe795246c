package dev.gisel.service.internal;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.checks.internal.run.LoneCommand;
import dev.gisel.service.internal.compile.IrLlcTool;
import dev.gisel.service.internal.compile.LlcFinder;
import java.io.IOException;
import java.util.List;

/** {@code gisel as-llc}, which the launcher runs when it is called through a link named {@code llc}. */
final class StandInCommand implements Command {
    private static final String HELP = """
            Usage: gisel as-llc [FLAGS] [FILE]

            Stands in for LLVM's llc under a test runner such as lit. It is the llc of 'gisel check --llc': gisel runs its
            own passes, LLVM's llc runs all else, and failures are in LLVM's words. A link named llc to the launcher runs it.

              GISEL_LLC        the environment may name LLVM's llc; default: as for 'gisel compile'
              GISEL_LLC_OPTS   and flags that go before the others, such as --as-llvm, --llvm=23 or --rules FILE
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        // Whoever looks for LLVM's llc knows gisel by this answer.
        if (words.contains("--version") || words.contains("-version")) {
            return Commands.run(List.of("--version"), console);
        }
        LlcTool onMir = new LlcTool(ShellWords.split(System.getenv().getOrDefault("GISEL_LLC_OPTS", "")));
        IrLlcTool llc = new IrLlcTool(new LlcFinder(System.getenv().getOrDefault("GISEL_LLC", "")), onMir);
        return LoneCommand.run(llc, words, console.in(), console.out(), console.err());
    }
}
