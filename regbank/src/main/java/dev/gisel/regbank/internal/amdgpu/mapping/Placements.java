package dev.gisel.regbank.internal.amdgpu.mapping;

/**
 * The {@link Placement}s of an instruction's explicit register operands, results first, a letter each. A letter before
 * {@code *} stands for as many operands as the others leave, so {@code v*w} is any number of VGPRs and then one scalar.
 */
final class Placements {
    private final Placement[] places;
    private final int repeated;

    Placements(String letters) {
        repeated = letters.contains("*") ? letters.indexOf('*') - 1 : -1;
        String bare = letters.replace("*", "");
        places = new Placement[bare.length()];
        for (int index = 0; index < places.length; index++) {
            places[index] = Placement.of(bare.charAt(index));
        }
    }

    Placement first() {
        return places[0];
    }

    boolean fits(int registerCount) {
        return repeated < 0 ? registerCount == places.length : registerCount >= places.length - 1;
    }

    Placement at(int position, int registerCount) {
        if (repeated < 0 || position < repeated) {
            return places[position];
        }
        return places[Math.max(repeated, places.length - (registerCount - position))];
    }
}
