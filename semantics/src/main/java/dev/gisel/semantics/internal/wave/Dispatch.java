package dev.gisel.semantics.internal.wave;

import java.util.List;

/**
 * A grid, and one wave of it.
 *
 * @param groups how many workgroups there are in x, y and z
 * @param size how many work-items each has in x, y and z
 * @param wave the wave's number in the whole grid: those of a workgroup follow each other, and x counts fastest
 */
public record Dispatch(List<Integer> groups, List<Integer> size, int wave) {
    public static final int AXES = 3;

    public int groupCount() {
        return groups.get(0) * groups.get(1) * groups.get(2);
    }

    public int groupSize() {
        return size.get(0) * size.get(1) * size.get(2);
    }

    public int wavesPerGroup(int lanes) {
        return (groupSize() + lanes - 1) / lanes;
    }

    public Dispatch at(int otherWave) {
        return new Dispatch(groups, size, otherWave);
    }

    public int waveInGroup(int lanes) {
        return wave % wavesPerGroup(lanes);
    }

    public int groupId(int axis, int lanes) {
        return coordinate(wave / wavesPerGroup(lanes), groups, axis);
    }

    public int itemId(int axis, int lanes, int lane) {
        return coordinate(waveInGroup(lanes) * lanes + lane, size, axis);
    }

    /** Returns the lanes that have a work-item. */
    public long occupied(int lanes) {
        return -1L >>> (Long.SIZE - Math.min(lanes, groupSize() - waveInGroup(lanes) * lanes));
    }

    private static int coordinate(int flat, List<Integer> extents, int axis) {
        int rest = flat;
        for (int below = 0; below < axis; below++) {
            rest /= extents.get(below);
        }
        return rest % extents.get(axis);
    }
}
