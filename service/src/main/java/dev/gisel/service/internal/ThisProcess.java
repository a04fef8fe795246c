package dev.gisel.service.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The caller of a command that has the process to itself. */
final class ThisProcess implements Caller {
    @Override
    public Path folder() {
        return Path.of("");
    }

    @Override
    public @Nullable String variable(String name) {
        return System.getenv(name);
    }

    /** From Java 22 on there may be a console without a terminal, and a method to tell. */
    @Override
    @SuppressWarnings("SystemConsoleNull")
    public boolean hasTerminal() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    @Override
    public boolean hasLeft() {
        return false;
    }
}
