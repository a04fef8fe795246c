package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.OutputFile;
import dev.gisel.api.internal.WholeStringWriter;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A command's standard streams, and its share of the cores. */
public record Console(InputStream in, OutputStream out, OutputStream err, int threads) {
    private static final int READ_BUFFER = 1 << 15;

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
        if (Files.isDirectory(Path.of(file))) {
            throw new FileSystemException(file, null, "it is a folder");
        }
        return file.equals(LlcArguments.STANDARD_STREAM) ? in : Files.newInputStream(Path.of(file));
    }

    /** Reads the whole of a file, or of standard input for a dash. */
    byte[] read(String file) throws IOException {
        return file.equals(LlcArguments.STANDARD_STREAM) ? in.readAllBytes() : Files.readAllBytes(Path.of(file));
    }

    /** Whether the output goes to a terminal whose user has not turned colours off. */
    boolean showsColors() {
        return out instanceof FileOutputStream && System.getenv("NO_COLOR") == null && hasTerminal();
    }

    /** From Java 22 on there may be a console without a terminal, and a method to tell. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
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
        try (OutputFile output = new OutputFile(Path.of(file))) {
            Files.copy(source, output.bytes());
            output.commit();
        }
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
        try (OutputFile output = new OutputFile(Path.of(file))) {
            writing.to(output.writer());
            output.commit();
        }
    }
}
