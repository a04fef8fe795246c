package dev.gisel.service.internal;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Launches one workgroup of a kernel on made-up arguments, to find what no single wave shows: a data race or a missed barrier. */
final class TrialLaunches {
    private static final int WORK_ITEMS = 128;
    private static final int STEPS = 20_000;
    private static final String BUFFER = "u32[4096]:1,2,3,4,5,6,7";
    private static final String LOCAL_BUFFER = "u32[1024]";
    private static final int NUMBER = 32;

    /** What went wrong, and the flags of {@code gisel run} that show it. */
    record Hazard(String what, String flags) {}

    private final Map<String, MachineFunction> functions;
    private final Console console;
    private @Nullable Map<String, Interpreter> callees;

    TrialLaunches(Map<String, MachineFunction> functions, Console console) {
        this.functions = functions;
        this.console = console;
    }

    /** Returns null if the function is no kernel, or if its launch shows none or cannot be run. */
    @Nullable
    Hazard hazardOf(String name) throws IOException {
        MachineFunction kernel = functions.get(name);
        if (kernel == null) {
            return null;
        }
        WaveModel model = kernel.target().part(WaveModel.class);
        if (!model.abi().isKernel(kernel)) {
            return null;
        }
        String block = model.abi().requiredSize(kernel, 0) > 0
                ? ""
                : Integer.toString(Math.min(WORK_ITEMS, model.abi().largestGroup(kernel)));
        StringBuilder flags = new StringBuilder(block.isEmpty() ? " --grid 1" : " --block " + block);
        try {
            Dispatch grid = KernelRun.dispatch(kernel, "", block, "");
            List<TypedNumbers> arguments = new ArrayList<>();
            for (Abi.Parameter parameter : model.abi().parameters(kernel)) {
                arguments.add(TypedNumbers.parse(argumentFor(parameter), console));
                flags.append(" --arg ").append(ShellWords.quote(argumentFor(parameter)));
            }
            if (grid.wavesPerGroup(model.laneCount(kernel)) > 1) {
                Inputs inputs = new Inputs();
                inputs.stepLimit = STEPS;
                inputs.functions = callees(model);
                KernelRun.launch(kernel, inputs, grid, arguments);
            }
            return null;
        } catch (Undecided e) {
            return e.isHazard() ? new Hazard(e.getMessage(), flags.toString()) : null;
        } catch (UsageError cannotBeSpelled) {
            return null;
        }
    }

    private Map<String, Interpreter> callees(WaveModel model) {
        if (callees == null) {
            callees = functions.values().stream()
                    .collect(Collectors.toMap(MachineFunction::name, each -> new Interpreter(each, model)));
        }
        return callees;
    }

    private static String argumentFor(Abi.Parameter parameter) {
        Memory.Space pointee = parameter.pointee();
        if (pointee != null) {
            return pointee.isGlobal() ? BUFFER : LOCAL_BUFFER;
        }
        if (parameter.type().matches("i(8|16|32|64)")) {
            return parameter.type() + ":" + NUMBER;
        }
        int bytes = parameter.type().matches("(<\\d+ x )?double>?")
                ? 8
                : parameter.type().matches("(<\\d+ x )?float>?") ? 4 : 1;
        return (bytes == 1 ? "u8" : "f" + 8 * bytes) + "[" + parameter.bytes() / bytes + "]:1";
    }
}
