package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.run.RunLine.Redirection;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The streams and files of one running command, and what it has to say beyond them. */
public final class Call {
    /** Why the command failed. */
    final List<Problem> problems = new ArrayList<>();

    /** Why the command gave up functions while it went on, which may explain a later command's problems. */
    final List<Problem> remarks = new ArrayList<>();

    /** Whether the problems name every function that is at fault. */
    boolean sawEveryFunction;

    final ByteArrayOutputStream piped = new ByteArrayOutputStream();

    private final Workspace workspace;
    private final SourceLine runLine;
    private byte[] in;
    private String inName = "-";
    private ByteArrayOutputStream out = piped;
    private ByteArrayOutputStream err = new ByteArrayOutputStream();

    Call(Workspace workspace, SourceLine runLine, byte[] in) {
        this.workspace = workspace;
        this.runLine = runLine;
        this.in = in;
    }

    void redirect(Redirection redirection) throws IOException {
        String operator = redirection.operator();
        switch (operator) {
            case "<" -> {
                in = workspace.read(redirection.target());
                inName = redirection.target();
            }
            case "2>&1" -> err = out;
            case "1>&2", ">&2" -> out = err;
            default -> {
                ByteArrayOutputStream file = workspace.write(redirection.target(), operator.endsWith(">>"));
                out = operator.startsWith("2") ? out : file;
                err = operator.startsWith("2") || operator.contains("&") ? file : err;
            }
        }
    }

    public Workspace workspace() {
        return workspace;
    }

    public SourceLine runLine() {
        return runLine;
    }

    /** Reads a file, or standard input for a dash. */
    public byte[] read(String name) throws IOException {
        return name.equals("-") ? in : workspace.read(name);
    }

    /** What messages call the file that {@link #read} reads. */
    public String shown(String name) {
        return workspace.shown(name.equals("-") ? inName : name);
    }

    /** Writes a file, or standard output for a dash. */
    public void write(String name, String text) {
        write(name, text.getBytes(UTF_8));
    }

    public void write(String name, byte[] bytes) {
        (name.equals("-") ? out : workspace.write(name, false)).writeBytes(bytes);
    }

    public void printError(String text) {
        err.writeBytes(text.getBytes(UTF_8));
    }

    public void report(Problem problem) {
        problems.add(problem);
    }

    /** Reports a failure that has no better place than the RUN line. */
    public void report(String message, String hint) {
        report(Problem.at(workspace.test(), runLine, message, hint));
    }
}
