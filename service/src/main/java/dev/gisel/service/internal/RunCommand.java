package dev.gisel.service.internal;

import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code gisel run}. */
final class RunCommand implements Command {
    private static final String HELP = """
            Usage: gisel run -mcpu=GPU [FILE] [--function NAME] --set REG=VALUE... --print REG...

            Interprets a function on one wave. All lanes are on, and what is not set is zero.

              --function NAME           needed if FILE has several
              --set REG=VALUE           a register or tuple, such as vgpr0_vgpr1 or exec; A,B,... gives
                                        the lanes different values, repeating
              --set SPACE[ADDR:N]=VALUE N bytes of global, local, region or private memory
              --buffer REGS=BASE,RECORDS[,STRIDE]
                                        a buffer descriptor in four registers
              --nonresident MASK        the lanes whose loads with TFE find no page
              --seed N                  fills memory and undefined bits with values that N picks
              --steps N                 the limit on instructions; default: 1000000
              --print REG               in the lanes that end on; also SPACE[ADDR:N]
              --print all:REG           in every lane
              --print stored:SPACE[ADDR]
                                        the bytes that each lane stored there, the latest first
              --print loads:SPACE[ADDR] the cache policies and formats of its loads; also stores:
              --print kept:N            the Nth value that an S_NOP or the end keeps alive
              --print ending            how the function ended
              --print behaviour         defined or undefined, in each lane

            Exits 3 if the function holds something that is not modelled.
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        List<String> sets = own.values("set", word -> word.matches("[^-].*=.*"));
        List<String> prints = own.values(
                "print", word -> word.matches("\\$?[a-z][a-z0-9_:]*(\\[.*])?") && !Files.exists(Path.of(word)));
        List<String> buffers = own.values("buffer");
        String name = own.value("function");
        Inputs inputs = new Inputs();
        inputs.seed = own.number("seed", 0);
        inputs.stepLimit = own.number("steps", (int) inputs.stepLimit);
        own.values("nonresident")
                .forEach(mask -> inputs.nonresidentLanes =
                        RunFlags.number(mask, Long.SIZE, "a lane mask").asUnsigned());
        inputs.callsAreOpaque = own.isOn("opaque-calls");
String grid = own.value("grid");
String block = own.value("block");
String number = own.value("wave");
if (!(grid + block + number).isEmpty()) {
inputs.dispatch = new Dispatch(RunFlags.extents("grid", grid), RunFlags.extents("block", block), number.isEmpty() ? 0 : (int) RunFlags.number(number, 31, "--wave").asUnsigned());
}
LlcArguments arguments = own.rest(console);
        if (arguments.settings().passes != null || arguments.settings().stretch != null) {
            throw new UsageError("run runs no passes", "pipe the output of 'gisel llc' into 'gisel run -'");
        }
        try {
            Map<String, MachineFunction> functions = FunctionsOf.file(arguments.input(), arguments.settings(), console);
MachineFunction function = choose(functions, name);
            WaveModel model = function.target().part(WaveModel.class);
            inputs.functions = functions.values().stream().collect(Collectors.toMap(MachineFunction::name, each -> new Interpreter(each, model)));
RunFlags flags = new RunFlags(function, model);
            buffers.forEach(buffer -> flags.setBuffer(buffer, inputs));
            sets.forEach(set -> flags.set(set, inputs));
            List<Probe> probes = prints.stream().map(flags::probe).toList();
            Wave wave = new Interpreter(function, model).run(inputs);
            String lines = probes.stream().map(probe -> probe.line(wave) + "\n").collect(Collectors.joining());
            console.write(arguments.output(), out -> out.write(lines));
            if (wave.undefinedBehaviour() != 0) {
                console.printError("gisel: warning: behaviour is undefined in the lanes 0x"
                        + Long.toHexString(wave.undefinedBehaviour()) + "\n");
            }
            return DONE;
        } catch (InputError e) {
            console.report(e, Diagnostic.Severity.ERROR, arguments.input());
            return FAILED;
        } catch (Undecided e) {
            console.report(new InputError(e.line(), e.getMessage()), Diagnostic.Severity.ERROR, arguments.input());
            return UNDECIDED;
        }
    }

    private static MachineFunction choose(Map<String, MachineFunction> functions, String name) {
        if (name.isEmpty() && functions.size() != 1) {
            throw new UsageError("the file has " + functions.size() + " functions", "choose one with --function");
        }
        MachineFunction function =
                name.isEmpty() ? functions.values().iterator().next() : functions.get(name);
        if (function == null) {
            throw new InputError(
                    SourceLine.NONE,
                    "the file has no function '" + name + "'",
                    Spelling.hint("", name, functions.keySet()));
        }
        return function;
    }
}
