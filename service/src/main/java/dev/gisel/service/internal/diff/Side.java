package dev.gisel.service.internal.diff;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the passes make of a file's functions, either with the rules or without. */
final class Side implements Pipeline.Observer {
    /** What became of one function. */
    static final class Compiled implements Trace {
        final Map<String, Long> steps = new HashMap<>();
        int line;
        Listing listing = new Listing("");
        Counts counts = Counts.NONE;
        /** Empty if every pass got through. */
        String failure = "";

        @Override
        public boolean isOn() {
            return false;
        }

        @Override
        public void step(NamedRule rule, Instr subject) {
            steps.merge(rule.name(), 1L, Long::sum);
        }

        @Override
        public void note(Instr subject, String reason) {}
    }

    private final Map<String, Compiled> functions = new ConcurrentHashMap<>();

    private Side() {}

    /** Returns the functions by name, in their order. Throws {@link InputError} if the file is not valid. */
    static Map<String, Compiled> of(String mir, Settings settings) {
        Side side = new Side();
        run(mir, settings, side);
        Map<String, Compiled> ordered = new LinkedHashMap<>();
        side.functions.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> entry.getValue().line))
                .forEach(entry -> ordered.put(entry.getKey(), entry.getValue()));
        return ordered;
    }

    /** Goes on past the functions that fail. */
    static void run(String mir, Settings given, Pipeline.Observer observer) {
        Settings settings = given.copy();
        settings.onFailure = Settings.OnFailure.MARK;
        try {
            new Pipeline(settings, observer)
                    .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), failure -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Compiled of(MachineFunction function) {
        return functions.computeIfAbsent(function.name(), name -> new Compiled());
    }

    @Override
    public Trace beforePass(MachineFunction function, String pass) {
        return of(function);
    }

    @Override
    public void passFailed(MachineFunction function, String pass, InputError error) {
        of(function).failure = pass + ": " + error.getMessage();
    }

    @Override
    public void beforePrinting(MachineFunction function) {
        Compiled compiled = of(function);
        compiled.line = function.origin().number();
        compiled.listing = Listing.of(function);
        compiled.counts = Counts.of(function);
    }
}
