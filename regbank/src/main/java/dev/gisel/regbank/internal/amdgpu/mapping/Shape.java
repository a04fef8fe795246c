package dev.gisel.regbank.internal.amdgpu.mapping;

/**
 * The {@link Place}s of an instruction's explicit register operands, results first, a letter each. A letter before
 * {@code *} stands for as many operands as the others leave, so {@code v*w} is any number of VGPRs and then one scalar.
 */
final class Shape {
    private final Place[] places;
    private final int repeated;

    Shape(String letters) {
        repeated = letters.contains("*") ? letters.indexOf('*') - 1 : -1;
        String bare = letters.replace("*", "");
        places = new Place[bare.length()];
        for (int index = 0; index < places.length; index++) {
            places[index] = Place.of(bare.charAt(index));
        }
    }

    boolean fits(int registerCount) {
        return repeated < 0 ? registerCount == places.length : registerCount >= places.length - 1;
    }

    Place at(int position, int registerCount) {
        if (repeated < 0 || position < repeated) {
            return places[position];
        }
        return places[Math.max(repeated, places.length - (registerCount - position))];
    }
}
