package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.OutputFile;
import dev.gisel.api.internal.WholeStringWriter;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A command's standard streams, its share of the cores, and its way to its caller's files and environment. */
public record Console(InputStream in, OutputStream out, OutputStream err, int threads, Caller caller) {
    private static final int READ_BUFFER = 1 << 15;

    /** For a command that has the process to itself. */
    public Console(InputStream in, OutputStream out, OutputStream err, int threads) {
        this(in, out, err, threads, new ThisProcess());
    }

    /** Returns the file that the caller means by a name. */
    Path path(String name) {
        return caller.folder().resolve(name);
    }

    /** Takes from the start of a text what {@link #path} put before a name. */
    String asTyped(String text) {
        String folder = caller.folder() + "/";
        return caller.folder().isAbsolute() && text.startsWith(folder) ? text.substring(folder.length()) : text;
    }

    /** Returns a variable of the caller's environment, or empty. */
    String variable(String name) {
        return Objects.requireNonNullElse(caller.variable(name), "");
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    void printError(String text) {
        try {
            err.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            // There is nowhere left to say so; the exit status still tells.
        }
    }

    /** Prints what is wrong with an input, or with no input in particular if the error has no line. */
    void report(InputError error, Diagnostic.Severity severity, String file) {
        for (InputError each : error.all()) {
            printError(each.toDiagnostic(severity, each.line().number() == 0 ? "" : nameOf(file))
                    .render());
        }
    }

    /** Opens a file, or standard input for a dash. */
    BufferedReader open(String file) throws IOException {
        return new BufferedReader(new InputStreamReader(stream(file), StandardCharsets.UTF_8), READ_BUFFER);
    }

    InputStream stream(String file) throws IOException {
        if (Files.isDirectory(path(file))) {
            throw new FileSystemException(file, null, "it is a folder");
        }
        return file.equals(LlcArguments.STANDARD_STREAM) ? in : Files.newInputStream(path(file));
    }

    /** Reads the whole of a file, or of standard input for a dash. */
    byte[] read(String file) throws IOException {
        return file.equals(LlcArguments.STANDARD_STREAM) ? in.readAllBytes() : Files.readAllBytes(path(file));
    }

    /** Whether the output goes to a terminal whose user has not turned colours off. */
    boolean showsColors() {
        return !(out instanceof ByteArrayOutputStream) && caller.variable("NO_COLOR") == null && caller.hasTerminal();
    }

    /** Returns what messages call an input. */
    static String nameOf(String file) {
        return file.equals(LlcArguments.STANDARD_STREAM) ? "<stdin>" : file;
    }

    /** Copies a file's bytes to an output, as {@link #write} would write them. */
    void copy(Path source, String file) throws IOException {
        if (file.equals(LlcArguments.STANDARD_STREAM)) {
            Files.copy(source, out);
            return;
        }
        try (OutputFile output = new OutputFile(path(file))) {
            Files.copy(source, output.bytes());
            commit(output);
        }
    }

    private void commit(OutputFile output) throws IOException {
        if (caller.hasLeft()) {
            throw new InterruptedIOException();
        }
        output.commit();
    }

    /** Produces an output. */
    interface Writing {
        void to(Writer writer) throws IOException;
    }

    /** Writes a file whole or not at all; for a dash, writes to standard output. */
    void write(String file, Writing writing) throws IOException {
        if (file.equals(LlcArguments.STANDARD_STREAM)) {
            // Not flushed after a failure, so that a small run prints all or nothing.
            Writer writer = new WholeStringWriter(out, 1 << 20);
            writing.to(writer);
            writer.flush();
            return;
        }
        try (OutputFile output = new OutputFile(path(file))) {
            writing.to(output.writer());
            commit(output);
        }
    }
}
