package dev.gisel.service.internal;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a file's functions without running a pass. */
final class FunctionsOf implements Pipeline.Observer {
    private final Map<String, MachineFunction> functions = new LinkedHashMap<>();

    private FunctionsOf() {}

    /** Returns them by name, in their order. */
    static Map<String, MachineFunction> file(String file, Settings given, Console console) throws IOException {
        try (BufferedReader in = console.open(file)) {
            return read(in, given);
        }
    }

    static Map<String, MachineFunction> read(BufferedReader in, Settings given) throws IOException {
        Settings settings = given.copy();
        settings.passes = List.of();
        settings.threads = 1;
        FunctionsOf reader = new FunctionsOf();
        new Pipeline(settings, reader).run(in, Writer.nullWriter(), failure -> {});
        return reader.functions;
    }

    @Override
    public void afterReading(MachineFunction function) {
        functions.put(function.name(), function);
    }
}
