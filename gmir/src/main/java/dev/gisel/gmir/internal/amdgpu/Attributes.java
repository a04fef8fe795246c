package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.module.DenormalMode;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrText;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;

/** Checks the attributes that passes read, and respells their numbers, so that a pass meets only plain decimals. */
final class Attributes {
    private record Numbers(String attribute, int least, int most) {}

    private static final List<Numbers> NUMERIC = List.of(
            new Numbers("amdgpu-agpr-alloc", 1, 2),
            new Numbers("amdgpu-cluster-dims", 3, 3),
            new Numbers("amdgpu-flat-work-group-size", 2, 2),
            new Numbers("amdgpu-gds-size", 1, 1),
            new Numbers("amdgpu-lds-size", 1, 2),
            new Numbers("amdgpu-nsa-threshold", 1, 1),
            new Numbers("amdgpu-num-sgpr", 1, 1),
            new Numbers("amdgpu-num-vgpr", 1, 1),
            new Numbers("amdgpu-waves-per-eu", 1, 2));

    private Attributes() {}

    static void normalize(IrFunction function) {
        DenormalMode.ofFloats(function);
        for (Numbers numbers : NUMERIC) {
            if (function.hasAttribute(numbers.attribute)) {
                function.setAttribute(numbers.attribute, decimals(function, numbers));
            }
        }
    }

    private static String decimals(IrFunction function, Numbers numbers) {
        String[] parts = function.attribute(numbers.attribute).split(",", 0);
        StringJoiner decimals = new StringJoiner(",");
        boolean isValid = parts.length >= numbers.least && parts.length <= numbers.most;
        for (String part : parts) {
            OptionalLong number = IrText.integer(part.strip());
            isValid &= number.isPresent() && number.getAsLong() >>> Integer.SIZE == 0;
            decimals.add(Long.toString(number.orElse(0)));
        }
        if (!isValid) {
            String count = numbers.least + (numbers.least == numbers.most ? "" : " or " + numbers.most);
            throw function.badAttribute(
                    numbers.attribute,
                    numbers.most == 1 ? "it takes a number" : "it takes " + count + " numbers, parted by commas");
        }
        return decimals.toString();
    }
}
