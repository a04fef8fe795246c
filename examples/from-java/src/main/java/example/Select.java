package example;

import dev.gisel.api.Gisel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes a GPU and a MIR file, and prints the file's functions with their instructions selected. */
public final class Select {
    private Select() {}

    public static void main(String[] arguments) throws IOException {
        Gisel.forGpu(arguments[0])
                .run(arguments[1], Files.readString(Path.of(arguments[1])))
                .peek(output -> System.out.print(output.mir()))
                .peekLeft(errors -> {
                    errors.each(error -> System.err.print(error.render()));
                    System.exit(1);
                });
    }
}
