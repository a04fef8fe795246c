package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Intrinsic;

/**
 * Where an image intrinsic has its arguments, counted from the first one: data, channel mask, addresses, resource,
 * sampler and its flag, status control, cache policy. The addresses are offset, bias and reference value, then gradients,
 * then coordinates with any level or clamp.
 *
 * @param operation the name between {@code image.} and the dimension, such as {@code sample.c.d}
 * @param dimension such as {@code 2darray}
 */
public record ImageSignature(
        String operation,
        String dimension,
        int dataCount,
        int firstAddress,
        int firstGradient,
        int firstCoordinate,
        int resource,
        boolean hasSampler) {
    public static final String PREFIX = Intrinsics.PREFIX + "image.";
    private static final String NO_RETURN = ".nortn";

    /** Takes any image intrinsic but those of ray tracing. */
    public static ImageSignature of(Intrinsic intrinsic) {
        String name = intrinsic.name().substring(PREFIX.length()).replace(NO_RETURN, "");
        String operation = name.substring(0, name.lastIndexOf('.'));
        String dimension = name.substring(operation.length() + 1);
        String parameters = intrinsic.parameters();
        boolean hasSampler = parameters.endsWith("iii");
        boolean atomic = operation.startsWith("atomic");
        int dataCount = atomic ? (operation.endsWith("cmpswap") ? 2 : 1) : parameters.indexOf('i');
        int firstAddress = atomic ? dataCount : dataCount + 1;
        int firstGradient = firstAddress;
        int gradients = 0;
        for (String word : operation.split("\\.", -1)) {
            switch (word) {
                case "o", "b", "c" -> firstGradient++;
                case "d", "cd" -> gradients = 2 * (dimension.equals("cube") ? 2 : dimension.charAt(0) - '0');
                default -> {}
            }
        }
        int resource = parameters.length() - (hasSampler ? 5 : 3);
        return new ImageSignature(
                operation,
                dimension,
                dataCount,
                firstAddress,
                firstGradient,
                firstGradient + gradients,
                resource,
                hasSampler);
    }

    public boolean isAtomic() {
        return operation.startsWith("atomic");
    }

    public boolean isStore() {
        return operation.startsWith("store");
    }

    /** Whether the result has four texels of one channel, and not the channels of one texel. */
    public boolean gathersFour() {
        return operation.startsWith("gather4") || operation.equals("msaa.load");
    }

    /** Returns the place of the channel mask, which atomics lack. */
    public int channelMask() {
        return dataCount;
    }

    public int gradientCount() {
        return firstCoordinate - firstGradient;
    }
}
