package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.amdgpu.WorkGroups;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a wave is told of its launch: ids, the dispatch packet, the queue and the kernel's implicit arguments. */
final class LaunchValues {
    private static final long PACKET = 0x7000_0001_0000L;
    private static final long QUEUE = 0x7000_0002_0000L;
    private static final long KERNEL_ARGUMENTS = 0x7000_0010_0000L;
    private static final long DISPATCH_ID = 0x1_0000_0007L;
    private static final String AXES = "XYZ";

    /** By the names that {@code argumentInfo} gives them. */
    private static final Map<String, Long> FIXED = Map.of(
            "dispatchPtr", PACKET, "queuePtr", QUEUE, "dispatchID", DISPATCH_ID, "kernargSegmentPtr", KERNEL_ARGUMENTS);

    private LaunchValues() {}

    static @Nullable Meaning find(String name) {
        int axis = name.isEmpty() ? -1 : "xyz".indexOf(name.charAt(name.length() - 1));
        return switch (name) {
            case "workitem.id.x", "workitem.id.y", "workitem.id.z" ->
                given(
                        "workItemID" + AXES.charAt(axis),
                        lane -> of(lane.wave()).itemId(axis, lane.wave().lanes(), lane.index()));
            case "workgroup.id.x", "workgroup.id.y", "workgroup.id.z" ->
                given(
                        "workGroupID" + AXES.charAt(axis),
                        lane -> of(lane.wave()).groupId(axis, lane.wave().lanes()));
            case "dispatch.ptr" -> fixed("dispatchPtr");
            case "queue.ptr" -> fixed("queuePtr");
            case "dispatch.id" -> fixed("dispatchID");
            case "kernarg.segment.ptr" -> fixed("kernargSegmentPtr");
            case "implicitarg.ptr" ->
                given("implicitArgPtr", lane -> implicitArguments(lane.wave().outermost()));
            case "groupstaticsize", "GET_GROUPSTATICSIZE" ->
                Meaning.inEachLane(lane -> lane.out(0, Value.of(32, staticLocalBytes(lane.wave()))));
            case "wave.id" ->
                Meaning.inEachLane(lane -> lane.out(
                        0, Value.of(32, of(lane.wave()).waveInGroup(lane.wave().lanes()))));
            default -> null;
        };
    }

    private static long staticLocalBytes(Wave wave) {
        Gpu gpu = Gpu.of(wave.function());
        if (!gpu.isHsa() && !gpu.isPal()) {
            throw Undecided.notModelled("a size of LDS that the linker gives");
        }
        return wave.model().abi().staticLocalBytes(wave.outermost());
    }

    static Dispatch of(Wave wave) {
        Dispatch dispatch = wave.inputs().dispatch;
        if (dispatch == null) {
            throw new Undecided("only a wave of a launch has this value: give it --wave 0");
        }
        return dispatch;
    }

    private static Meaning fixed(String argument) {
        return given(argument, lane -> FIXED.getOrDefault(argument, 0L));
    }

    /** A function that has promised not to ask for a value gets an undefined one. */
    private static Meaning given(String argument, ToLongFunction<Lane> value) {
        return Meaning.inEachLane(lane -> {
            of(lane.wave());
            int width = lane.instr().type(0).size();
            lane.out(
                    0,
                    gets(lane.wave().function(), argument)
                            ? Value.of(width, value.applyAsLong(lane))
                            : lane.wave().undefined(width));
        });
    }

    private static boolean gets(MachineFunction function, String argument) {
        FunctionInfo info = FunctionInfo.of(function);
        if (argument.startsWith("workGroupID") && Gpu.of(function).has("architected-sgprs")) {
            return !info.isShader() || function.ir().callingConvention().startsWith("amdgpu_cs");
        }
        boolean isOnlyItem = argument.startsWith("workItemID")
                && WorkGroups.maxWorkItemId(function, AXES.indexOf(argument.charAt(argument.length() - 1))) == 0;
        boolean followsArguments = argument.equals("implicitArgPtr") && info.isEntryFunction();
        return isOnlyItem || info.argument(followsArguments ? "kernargSegmentPtr" : argument) != null;
    }

    /** Without an operating system, nine dwords of sizes come before the arguments. */
    static long explicitArguments(MachineFunction kernel) {
        Gpu gpu = Gpu.of(kernel);
        return KERNEL_ARGUMENTS + (gpu.isHsa() || gpu.isPal() || gpu.isMesa() ? 0 : 36);
    }

    private static long implicitArguments(MachineFunction function) {
        long explicit = FunctionInfo.of(function).get("explicitKernArgSize").number(0);
        return explicitArguments(function)
                + TypeLayout.alignUp(explicit, Gpu.of(function).isHsa() ? 8 : 4);
    }

    static void preload(Wave wave, Dispatch dispatch) {
        MachineFunction function = wave.function();
        int lanes = wave.lanes();
        FIXED.forEach((argument, value) -> pass(wave, argument, lane -> value));
        pass(wave, "implicitArgPtr", lane -> implicitArguments(function));
        for (int index = 0; index < Dispatch.AXES; index++) {
            int axis = index;
            pass(wave, "workGroupID" + AXES.charAt(axis), lane -> dispatch.groupId(axis, lanes));
            pass(wave, "workItemID" + AXES.charAt(axis), lane -> dispatch.itemId(axis, lanes, lane));
        }
        if (Gpu.of(function).has("architected-sgprs")) {
            // The hardware leaves z out for a kernel that does not ask for it.
            boolean lacksZ = FunctionInfo.of(function).isEntryFunction()
                    && function.ir().hasAttribute("amdgpu-no-workgroup-id-z");
            long z = lacksZ ? 0 : dispatch.groupId(2, lanes);
            wave.write(Registers.get("ttmp9"), 0, Value.of(32, dispatch.groupId(0, lanes)));
            wave.write(Registers.get("ttmp7"), 0, Value.of(32, z << 16 | dispatch.groupId(1, lanes)));
            wave.write(Registers.get("ttmp8"), 0, Value.of(32, (long) dispatch.waveInGroup(lanes) << 25));
        }
        Apertures.preload(wave);
        describe(wave, dispatch);
        preloadArguments(wave);
    }

    /** The hardware may copy the first dwords of the arguments into scalar registers. */
    private static void preloadArguments(Wave wave) {
        FunctionInfo info = FunctionInfo.of(wave.function());
        FunctionInfo.Argument argument = info.argument("firstKernArgPreloadReg");
        Reg first = argument == null ? null : argument.reg();
        for (int dword = 0; dword < info.get("numKernargPreloadSGPRs").number(0); dword++) {
            if (first == null) {
                throw new Undecided("the function does not say which registers hold its arguments");
            }
            wave.write(
                    Registers.get("sgpr" + (first.span().offset() / 32 + dword)),
                    0,
                    wave.memory()
                            .load(new Memory.Place(AmdgpuModel.GLOBAL, KERNEL_ARGUMENTS + 4L * dword), 0, 4, false));
        }
    }

    private static void pass(Wave wave, String name, IntToLongFunction value) {
        FunctionInfo.Argument argument = FunctionInfo.of(wave.function()).argument(name);
        Reg reg = argument == null ? null : argument.reg();
        if (argument == null || reg == null) {
            return;
        }
        int shift = Integer.numberOfTrailingZeros(argument.mask());
        int width = argument.mask() == -1 ? reg.size() : Integer.bitCount(argument.mask());
        for (int lane = 0; lane < (wave.model().isPerLane(reg) ? wave.lanes() : 1); lane++) {
            Value around = shift == 0 ? Value.of(reg.size(), 0) : wave.read(reg, lane);
            wave.write(reg, lane, around.with(shift, Value.of(width, value.applyAsLong(lane))));
        }
    }

    /** Whether the implicit arguments hold sizes, apertures and the queue, as they do from code object version 5 on. */
    static boolean hasFullImplicitArguments(MachineFunction function) {
        String version = function.ir().module().flag("amdhsa_code_object_version");
        return version.isEmpty() || IrText.leadingNumber(version) >= 500;
    }

    private static void describe(Wave wave, Dispatch dispatch) {
        MachineFunction function = wave.function();
        long implicit = implicitArguments(function);
        boolean isFull = hasFullImplicitArguments(function);
        int dimensions = 1;
        for (int axis = 0; axis < Dispatch.AXES; axis++) {
            long groups = dispatch.groups().get(axis);
            long size = dispatch.size().get(axis);
            dimensions = groups * size > 1 ? axis + 1 : dimensions;
            put(wave, PACKET + 4 + 2L * axis, 2, size);
            put(wave, PACKET + 12 + 4L * axis, 4, groups * size);
            put(wave, implicit + (isFull ? 40 : 0) + 8L * axis, 8, 0);
            if (isFull) {
                put(wave, implicit + 4L * axis, 4, groups);
                put(wave, implicit + 12 + 2L * axis, 2, size);
                put(wave, implicit + 18 + 2L * axis, 2, 0);
            }
            if (explicitArguments(function) != KERNEL_ARGUMENTS) {
                put(wave, KERNEL_ARGUMENTS + 4L * axis, 4, groups);
                put(wave, KERNEL_ARGUMENTS + 12 + 4L * axis, 4, groups * size);
                put(wave, KERNEL_ARGUMENTS + 24 + 4L * axis, 4, size);
            }
        }
        put(wave, PACKET + 2, 2, dimensions);
        put(wave, PACKET + 40, 8, KERNEL_ARGUMENTS);
        put(wave, QUEUE + 64, 4, Apertures.SHARED);
        put(wave, QUEUE + 68, 4, Apertures.PRIVATE);
        if (isFull) {
            put(wave, implicit + 64, 2, dimensions);
            put(wave, implicit + 192, 4, Apertures.PRIVATE);
            put(wave, implicit + 196, 4, Apertures.SHARED);
            put(wave, implicit + 200, 8, QUEUE);
        }
    }

    static void put(Wave wave, long address, int bytes, long value) {
        wave.memory()
                .provide(new Memory.Place(AmdgpuModel.GLOBAL, address), bytes, at -> Value.of(8, value >>> (8 * at)));
    }
}
