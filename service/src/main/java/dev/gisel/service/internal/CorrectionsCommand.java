package dev.gisel.service.internal;

import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.Correction;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** {@code gisel corrections}. */
final class CorrectionsCommand implements Command {
    @Override
    public String help() {
        return "Usage: gisel corrections\n\nPrints the names that --as-llvm=NAME,... takes, each with what gisel does.\n";
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) {
        return true;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        if (!words.isEmpty()) {
            throw new UsageError("corrections takes no arguments", "");
        }
        int width = Stream.of(Correction.values())
                .mapToInt(correction -> correction.label().length())
                .max()
                .orElse(1);
        for (Correction correction : Correction.values()) {
            console.print(String.format("%-" + width + "s  %s\n", correction.label(), correction.summary()));
        }
        return DONE;
    }
}
