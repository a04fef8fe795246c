package dev.gisel.service;

import dev.gisel.service.internal.Commands;
import dev.gisel.service.internal.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;

/** The {@code gisel} program. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Console console = new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Runtime.getRuntime().availableProcessors());
        System.exit(Commands.run(List.of(arguments), console));
    }
}
