package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.MachineFunction;

/** What a function's attributes say of the size of its work-groups. */
public final class WorkGroups {
    private static final int LARGEST = 1024;
    private static final String REQUIRED_SIZE = "!reqd_work_group_size ";

    private WorkGroups() {}

    /** Returns the highest work-item id in a dimension, from 0 for x to 2 for z. */
    public static int maxWorkItemId(MachineFunction function, int dimension) {
        int required = requiredSize(function, dimension);
        return (required > 0 ? required : maxFlatSize(function)) - 1;
    }

    /** Returns the size that the function demands in a dimension, or 0. */
    public static int requiredSize(MachineFunction function, int dimension) {
        String heading = function.ir().heading();
        int at = heading.indexOf(REQUIRED_SIZE);
        if (at < 0) {
            return 0;
        }
        String node = function.ir()
                .module()
                .definition(heading.substring(at + REQUIRED_SIZE.length()).strip());
        String[] sizes = node.replace("}", "").split(",", -1);
        String size = sizes.length == 3 ? sizes[dimension].strip() : "";
        return number(size.substring(size.lastIndexOf(' ') + 1));
    }

    /** Returns the most work-items that a group may have. */
    public static int maxFlatSize(MachineFunction function) {
        String bounds = function.ir().attribute("amdgpu-flat-work-group-size");
        int comma = bounds.indexOf(',');
        int least = comma < 0 ? 0 : number(bounds.substring(0, comma));
        int most = number(bounds.substring(comma + 1));
        if (least >= 1 && least <= most && most <= LARGEST) {
            return most;
        }
        boolean graphics = FunctionInfo.of(function).isShader()
                && !function.ir().callingConvention().startsWith("amdgpu_cs");
        return graphics ? Gpu.of(function).waveSize() : LARGEST;
    }

    private static int number(String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException notANumber) {
            return 0;
        }
    }
}
