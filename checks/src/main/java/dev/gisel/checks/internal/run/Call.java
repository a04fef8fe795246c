package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.run.RunLine.Redirection;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The streams and files of one running command, and what it has to say beyond them. */
public final class Call {
    /** Why the command failed. */
    final List<Problem> problems = new ArrayList<>();

    /** Why the command gave up functions while it went on, which may explain a later command's problems. */
    final List<Problem> remarks = new ArrayList<>();

    /** Whether the problems name every function that is at fault. */
    boolean sawEveryFunction;

    boolean ranGisel;
    boolean ranProgram;

    final ByteArrayOutputStream piped = new ByteArrayOutputStream();
    final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    final Corrections corrections;

    private record Output(Redirection redirection, ByteArrayOutputStream bytes) {}

    private final Workspace workspace;
    private final SourceLine runLine;
    private final List<Output> files = new ArrayList<>();
    private final InputStream in;
    private byte @Nullable [] input;
    private String inName = "-";
    private ByteArrayOutputStream out = piped;
    private ByteArrayOutputStream err = errors;

    Call(Workspace workspace, SourceLine runLine, Corrections corrections, InputStream in) {
        this.workspace = workspace;
        this.runLine = runLine;
        this.corrections = corrections;
        this.in = in;
    }

    void redirect(Redirection redirection) throws IOException {
        String operator = redirection.operator();
        switch (operator) {
            case "<" -> {
                input = workspace.read(redirection.target());
                inName = redirection.target();
            }
            case "2>&1" -> err = out;
            case "1>&2", ">&2" -> out = err;
            default -> {
                ByteArrayOutputStream file = new ByteArrayOutputStream();
                files.add(new Output(redirection, file));
                out = operator.startsWith("2") ? out : file;
                err = operator.startsWith("2") || operator.contains("&") ? file : err;
            }
        }
    }

    /** Writes the files to which the streams were sent. */
    void finish() throws IOException {
        for (Output file : files) {
            Redirection redirection = file.redirection;
            workspace.write(
                    redirection.target(),
                    file.bytes.toByteArray(),
                    redirection.operator().endsWith(">>"));
        }
    }

    /** Notes that another program does the work. A line counts as handed on if none of it was gisel's. */
    public void handOn() {
        ranProgram = true;
    }

    /** Whether both streams go to one place, where their order shows. */
    public boolean joinsStreams() {
        return out.equals(err);
    }

    public Workspace workspace() {
        return workspace;
    }

    public SourceLine runLine() {
        return runLine;
    }

    /** Reads a file, or standard input for a dash. */
    public byte[] read(String name) throws IOException {
        if (!name.equals("-")) {
            return workspace.read(name);
        }
        input = input == null ? in.readAllBytes() : input;
        return input;
    }

    /** Returns standard input for another program. Outside a test it is not waited for, unless it has been read. */
    public byte[] inputSoFar() throws IOException {
        return input != null || workspace.isConfined() ? read("-") : new byte[0];
    }

    /** What messages call the file that {@link #read} reads. */
    public String shown(String name) {
        return workspace.shown(name.equals("-") ? inName : name);
    }

    /** Writes a file, or standard output for a dash. */
    public void write(String name, String text) throws IOException {
        write(name, text.getBytes(UTF_8));
    }

    public void write(String name, byte[] bytes) throws IOException {
        if (name.equals("-")) {
            out.writeBytes(bytes);
        } else {
            workspace.write(name, bytes, false);
        }
    }

    public void printError(String text) {
        err.writeBytes(text.getBytes(UTF_8));
    }

    public boolean hasFailed() {
        return !problems.isEmpty();
    }

    public void report(Problem problem) {
        problems.add(problem);
    }

    /** Reports a failure that has no better place than the RUN line. */
    public void report(String message, String hint) {
        report(Problem.at(workspace.test(), runLine, message, hint));
    }
}
