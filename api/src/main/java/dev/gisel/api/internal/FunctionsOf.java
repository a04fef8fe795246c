package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.MachineFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a file's functions without running a pass. */
public final class FunctionsOf implements Pipeline.Observer {
    private final Map<String, MachineFunction> functions = new LinkedHashMap<>();

    private FunctionsOf() {}

    /** Returns them by name, in their order. */
    public static Map<String, MachineFunction> read(BufferedReader in, Settings given) throws IOException {
        Settings settings = given.copy();
        settings.passes = List.of();
        settings.threads = 1;
        FunctionsOf reader = new FunctionsOf();
        new Pipeline(settings, reader).run(in, Writer.nullWriter(), failure -> {});
        return reader.functions;
    }

    public static Map<String, MachineFunction> text(String mir, Settings settings) {
        try {
            return read(new BufferedReader(new StringReader(mir)), settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void afterReading(MachineFunction function) {
        functions.put(function.name(), function);
    }
}
