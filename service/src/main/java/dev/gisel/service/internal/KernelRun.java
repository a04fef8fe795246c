package dev.gisel.service.internal;

import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.launch.Launch;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code gisel run} of a kernel on a grid. */
final class KernelRun {
    private KernelRun() {}

    /** Launches the kernel, and returns a line for each buffer that it stored to. */
    static String launch(MachineFunction kernel, Inputs inputs, Dispatch grid, List<TypedNumbers> arguments) {
        WaveModel model = kernel.target().part(WaveModel.class);
        if (!model.abi().isKernel(kernel)) {
            throw new UsageError(
                    "'" + kernel.name() + "' is no kernel", "--wave 0 runs any function as one wave of a grid");
        }
        List<Abi.Parameter> parameters = model.abi().parameters(kernel);
        if (parameters.size() != arguments.size()) {
            throw new UsageError(
                    "'" + kernel.name() + "' takes " + parameters.size() + " arguments, not " + arguments.size(),
                    parameters.stream()
                            .map(each -> each.type() + " %" + each.name())
                            .collect(Collectors.joining(", ", "give one --arg for each of (", ")")));
        }
        Launch launch = new Launch(new Interpreter(kernel, model), model, inputs);
        Map<Integer, Launch.Buffer> buffers = new TreeMap<>();
        for (int index = 0; index < parameters.size(); index++) {
            requireFit(parameters.get(index), arguments.get(index));
            Launch.Buffer buffer =
                    launch.pass(parameters.get(index), arguments.get(index).bytes());
            if (buffer != null) {
                buffers.put(index, buffer);
            }
        }
        launch.run(grid);
        StringBuilder lines = new StringBuilder();
        buffers.forEach((index, buffer) -> {
            if (launch.wasStoredTo(buffer)) {
                TypedNumbers type = arguments.get(index);
                lines.append(parameters.get(index).name()).append(" =");
                for (int at = 0; at < type.bytes().limit(); at += type.width() / 8) {
                    lines.append(' ').append(type.spell(launch.read(buffer, at, type.width() / 8)));
                }
                lines.append('\n');
            }
        });
        return lines.toString();
    }

    private static void requireFit(Abi.Parameter parameter, TypedNumbers argument) {
        boolean isOtherKind =
                parameter.type().matches(argument.kind() == 'f' ? "(<\\d+ x )?i\\d+>?" : "(<\\d+ x )?(float|double)>?");
        if (parameter.pointee() == null && (isOtherKind || argument.bytes().limit() != parameter.bytes())) {
            throw new UsageError(
                    "%" + parameter.name() + " is " + parameter.type() + ", which takes " + parameter.bytes()
                            + " bytes",
                    "its --arg gives " + argument.bytes().limit() + " bytes of " + argument.kind() + argument.width());
        }
    }

    /** Returns the wave of a grid that the flags name. Without {@code --block}, a workgroup is as the function demands, or one wave. */
    static Dispatch dispatch(MachineFunction function, String grid, String block, String wave) {
        WaveModel model = function.target().part(WaveModel.class);
        int lanes = model.laneCount(function);
        int largest = model.abi().largestGroup(function);
        List<Integer> required = IntStream.range(0, Dispatch.AXES)
                .mapToObj(axis -> model.abi().requiredSize(function, axis))
                .toList();
        boolean isFree = required.contains(0);
        List<Integer> size = !block.isEmpty()
                ? RunFlags.extents("block", block)
                : isFree ? List.of(Math.min(lanes, largest), 1, 1) : required;
        Dispatch dispatch = new Dispatch(
                RunFlags.extents("grid", grid),
                size,
                wave.isEmpty() ? 0 : (int) RunFlags.number(wave, 31, "--wave").asUnsigned());
        if (isFree ? dispatch.groupSize() > largest : !size.equals(required)) {
            throw new UsageError(
                    "'" + function.name() + "' cannot run with --block " + block,
                    isFree ? "its workgroups have up to " + largest + " work-items" : "it demands " + required);
        }
        if (dispatch.wave() >= dispatch.groupCount() * dispatch.wavesPerGroup(lanes)) {
            throw new UsageError("the grid has no wave " + wave, "waves count from 0");
        }
        return dispatch;
    }
}
