package dev.gisel.service.internal;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.mc.internal.amdgpu.AssemblyAsMir;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code gisel run}. */
final class RunCommand implements Command {
    private static final String HELP = """
            Usage: gisel run -mcpu=GPU [FILE] [--function NAME] --set REG=VALUE... --print REG...
                   gisel run -mcpu=GPU FILE [--function NAME] --grid X --block X --arg TYPE:VALUES...

            Interprets a function on one wave, where all lanes are on and what is not set is zero; or a
            kernel on a grid, and prints the buffers that it stored to. FILE is MIR, LLVM IR or bitcode, or
            assembly text of the vector ALU, whose registers may also be named as there: v0, s[0:1].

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
              --opaque-calls            runs calls, inline assembly and opaque instructions, with arbitrary results
              --print event:N           the Nth of those, with its operands
              --grid X[,Y[,Z]]          how many workgroups
              --block X[,Y[,Z]]         how many work-items in each
              --wave N                  runs only this wave of the grid, with the flags above
              --arg TYPE[COUNT]:VALUES  a kernel's next argument, or the buffer that it points to:
                                        i32:7, f32:1,2.5, u8:@FILE, f64[100] for zeros
            """ + MirInput.HELP + """

            Exits 3 if the function holds something that is not modelled, or if a launch has a data race.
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
        List<TypedNumbers> passed = new ArrayList<>();
        for (String argument : own.values("arg")) {
            passed.add(TypedNumbers.parse(argument, console));
        }
        boolean launches = !passed.isEmpty() || (number.isEmpty() && !(grid + block).isEmpty());
        if (launches
                && (inputs.callsAreOpaque
                        || inputs.seed != 0
                        || !number.isEmpty()
                        || sets.size() + prints.size() + buffers.size() > 0)) {
            throw new UsageError(
                    "a launch takes only --grid, --block, --arg and --steps",
                    "the other flags are for one wave, which --wave N picks from a grid");
        }
        MirInput input = new MirInput(own).orAssembly();
        LlcArguments arguments = own.rest(console);
        if (arguments.settings().passes != null || arguments.settings().stretch != null) {
            throw new UsageError("run runs no passes", "pipe the output of 'gisel llc' into 'gisel run -'");
        }
        try (BufferedReader in = input.open(arguments, console)) {
            Map<String, MachineFunction> functions = FunctionsOf.read(in, arguments.settings());
            MachineFunction function = choose(functions, name, launches);
            WaveModel model = function.target().part(WaveModel.class);
            inputs.functions = functions.values().stream()
                    .collect(Collectors.toMap(MachineFunction::name, each -> new Interpreter(each, model)));
            if (launches) {
                String lines =
                        KernelRun.launch(function, inputs, KernelRun.dispatch(function, grid, block, ""), passed);
                console.write(arguments.output(), out -> out.write(lines));
                return DONE;
            }
            inputs.dispatch = number.isEmpty() ? null : KernelRun.dispatch(function, grid, block, number);
            RunFlags flags = new RunFlags(function, model);
            buffers.forEach(buffer -> flags.setBuffer(buffer, inputs));
            sets.forEach(set -> flags.set(withRegisterInMir(set, input), inputs));
            List<Probe> probes =
                    prints.stream().map(print -> probe(print, flags, input)).toList();
            Wave wave = new Interpreter(function, model).run(inputs);
            String lines = probes.stream().map(probe -> probe.line(wave) + "\n").collect(Collectors.joining());
            console.write(arguments.output(), out -> out.write(lines));
            if (wave.undefinedBehaviour() != 0) {
                console.printError("gisel: warning: behaviour is undefined in the lanes 0x"
                        + Long.toHexString(wave.undefinedBehaviour()) + "\n");
            }
            return DONE;
        } catch (InputError e) {
            console.report(input.asWritten(e), Diagnostic.Severity.ERROR, input.nameFor(arguments.input()));
            return e instanceof AssemblyAsMir.Unmodelled ? UNDECIDED : FAILED;
        } catch (Undecided e) {
            console.report(
                    input.asWritten(new InputError(e.line(), e.getMessage())),
                    Diagnostic.Severity.ERROR,
                    input.nameFor(arguments.input()));
            return UNDECIDED;
        }
    }

    private static String withRegisterInMir(String assignment, MirInput input) {
        String name = assignment.split("=", 2)[0];
        return input.registerInMir(name) + assignment.substring(name.length());
    }

    private static Probe probe(String what, RunFlags flags, MirInput input) {
        String view = what.startsWith(Probe.ALL_LANES) ? Probe.ALL_LANES : "";
        String inMir = view + input.registerInMir(what.substring(view.length()));
        return inMir.equals(what) ? flags.probe(what) : flags.probe(inMir).named(what);
    }

    private static MachineFunction choose(Map<String, MachineFunction> functions, String name, boolean launches) {
        List<MachineFunction> kernels = functions.values().stream()
                .filter(each -> each.target().part(WaveModel.class).abi().isKernel(each))
                .toList();
        if (name.isEmpty() && launches && kernels.size() == 1) {
            return kernels.get(0);
        }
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
