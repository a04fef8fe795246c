package dev.gisel.service.internal;

import dev.gisel.api.internal.FileFaults;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Spelling;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The table of commands, and what all share: help, version, and turning a failure into a message and a status. */
public final class Commands {
    /** A switch makes each command: a table of constructors would load them all at every start. */
    private enum Row {
        LLC("runs passes on MIR, with the flags of LLVM's llc"),
        EXPLAIN("shows every step of every pass, with the rule that took it"),
        COMPILE("compiles LLVM IR with llc, gisel's passes standing in for its own"),
        RULES("shows what is legal on a GPU, and what happens to the rest"),
        CORRECTIONS("lists the places where gisel differs from LLVM on purpose"),
        CHECK("runs test files by their RUN lines, or writes their CHECK lines"),
        FILECHECK("holds a text to CHECK lines, as LLVM's FileCheck does"),
        AS_LLC("stands in for LLVM's llc under lit"),
        MC("assembles and disassembles the vector ALU, as LLVM's llvm-mc does"),
        RUN("interprets a function on one wave"),
        VALIDATE("checks on sample inputs that each pass keeps the meaning"),
        FUZZ("draws functions, and looks for faults of the passes on them"),
        PROVE("proves rules with Z3, or gives a counterexample"),
        DIFF("shows what rules change in a corpus"),
        REDUCE("shrinks a function while the same failure or difference stays"),
        SERVE("serves the passes over HTTP, with a page that shows them at work"),
        DAEMON("keeps a warm process, to which the launcher hands commands"),
        BATCH("runs a file of commands in one process, on all cores");

        final String name = name().toLowerCase(Locale.ROOT).replace('_', '-');
        final String summary;

        Row(String summary) {
            this.summary = summary;
        }

        Command make() {
            return switch (this) {
                case LLC -> new LlcCommand();
                case EXPLAIN -> new ExplainCommand();
                case COMPILE -> new CompileCommand();
                case RULES -> new RulesCommand();
                case CORRECTIONS -> new CorrectionsCommand();
                case CHECK -> new CheckCommand();
                case FILECHECK -> new FileCheckCommand();
                case AS_LLC -> new StandInCommand();
                case MC -> new McCommand();
                case RUN -> new RunCommand();
                case VALIDATE -> new ValidateCommand();
                case FUZZ -> new FuzzCommand();
                case PROVE -> new ProveCommand();
                case DIFF -> new DiffCommand();
                case REDUCE -> new ReduceCommand();
                case SERVE -> new ServeCommand();
                case DAEMON -> new DaemonCommand();
                case BATCH -> new BatchCommand();
            };
        }
    }

    private static final List<Row> TABLE = List.of(Row.values());

    private Commands() {}

    /** Runs one command line, without the program's name, and returns its exit status. */
    public static int run(List<String> arguments, Console console) {
        try {
            return dispatch(arguments, console);
        } catch (UsageError e) {
            console.printError(e.toDiagnostic().render());
            return Command.WRONG_USAGE;
        } catch (InputError e) {
            e.all()
                    .forEach(error -> console.printError(
                            error.toDiagnostic(Diagnostic.Severity.ERROR, "").render()));
        } catch (IOException e) {
            console.printError("gisel: error: " + console.asTyped(FileFaults.describe(e)) + "\n");
        } catch (InvalidPathException e) {
            console.printError("gisel: error: '" + e.getInput() + "' cannot name a file here\n");
        } catch (OutOfMemoryError e) {
            console.printError(
                    "gisel: error: out of memory\nhint: allow more with, for example, GISEL_JAVA_OPTS=-Xmx8g\n");
        } catch (RuntimeException | StackOverflowError e) {
            console.printError("gisel: error: internal error: " + e + " at "
                    + Stream.of(e.getStackTrace())
                            .filter(frame -> frame.getClassName().startsWith("dev.gisel."))
                            .limit(3)
                            .toList()
                    + "\n");
        }
        return Command.FAILED;
    }

    /** Whether a command line gives the same in the daemon as in a process of its own. It changes nothing. */
    public static boolean fitDaemon(List<String> arguments, Console console) {
        try {
            for (Row row : TABLE) {
                if (arguments.indexOf(row.name) == 0) {
                    List<String> rest = arguments.subList(1, arguments.size());
                    OwnFlags flags = new OwnFlags(rest);
                    return flags.values("plugin").isEmpty()
                            && flags.values("llc").isEmpty()
                            && !OwnFiles.areAmong(rest, console)
                            && row.make().fitsDaemon(rest, console);
                }
            }
            // What is left is the help, the version, or a mistake.
            return true;
        } catch (IOException | RuntimeException e) {
            return false;
        }
    }

    private static int dispatch(List<String> arguments, Console console) throws IOException {
        if (arguments.isEmpty()) {
            console.printError(help());
            return Command.WRONG_USAGE;
        }
        String name = arguments.get(0);
        for (Row row : TABLE) {
            if (row.name.equals(name)) {
                Command command = row.make();
                if (!asksForHelp(arguments)) {
                    return command.run(arguments.subList(1, arguments.size()), console);
                }
                console.print(command.help());
                return Command.DONE;
            }
        }
        if (name.equals("--version") || name.equals("-version")) {
            String version = Objects.requireNonNullElse(
                    Commands.class.getPackage().getImplementationVersion(), "(not packaged)");
            console.print("gisel " + version + ", after LLVM 22 and 23\n");
        } else if (name.equals("help") || asksForHelp(List.of(name))) {
            console.print(help());
        } else {
            String hint =
                    Spelling.hint("", name, TABLE.stream().map(row -> row.name).toList());
            throw new UsageError(
                    "unknown command '" + name + "'", hint.isEmpty() ? "'gisel --help' lists the commands" : hint);
        }
        return Command.DONE;
    }

    private static boolean asksForHelp(List<String> arguments) {
        return arguments.contains("--help") || arguments.contains("-help") || arguments.contains("-h");
    }

    private static String help() {
        StringBuilder help = new StringBuilder(
                "Usage: gisel COMMAND [ARGUMENTS]\n\nGlobalISel for AMDGPU: legalizes MIR, assigns register banks and selects instructions.\n\n");
        for (Row row : TABLE) {
            help.append(String.format("  %-11s %s%n", row.name, row.summary));
        }
        return help + "\n'gisel COMMAND --help' says more, and 'gisel --version' gives the version.\n";
    }
}
