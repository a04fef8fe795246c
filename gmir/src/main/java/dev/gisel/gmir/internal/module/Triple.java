package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.List;
import java.util.Set;

/**
 * What a target triple says that matters to passes. Either part may be empty.
 *
 * @param system {@code amdhsa}, {@code amdpal} or {@code mesa3d}, without any version; empty for any other
 */
public record Triple(String architecture, String system) {
    private static final List<String> ARCHITECTURES = List.of("amdgcn", "amdgpu", "r600");
    private static final List<String> SYSTEMS = List.of("amdhsa", "amdpal", "mesa3d");
    private static final Set<String> NO_SYSTEMS = Set.of("", "unknown", "amd", "mesa", "opencl", "elf");
    private static final int SYSTEM = 2;

    /** Takes each part by its position, as llc takes a module's triple. */
    public static Triple asWritten(String text) {
        String[] parts = text.split("-", -1);
        return new Triple(parts[0], parts.length > SYSTEM ? systemIn(parts[SYSTEM]) : "");
    }

    /**
     * Finds each part wherever it stands, as llc takes {@code -mtriple}: {@code amdgcn-amdhsa} names a system.
     *
     * @throws InputError if another word has the place of the system that is named
     */
    public static Triple normalized(String text) {
        List<String> parts = List.of(text.split("-", -1));
        String architecture = parts.get(0);
        String system = asWritten(text).system;
        boolean isInPlace = !system.isEmpty();
        for (String part : parts) {
            architecture = startIn(part, ARCHITECTURES).isEmpty() ? architecture : part;
            system = system.isEmpty() ? systemIn(part) : system;
        }
        Triple triple = new Triple(architecture, system);
        String third = parts.size() > SYSTEM ? parts.get(SYSTEM) : "";
        if (!system.isEmpty() && !isInPlace && !NO_SYSTEMS.contains(third) && !third.equals(architecture)) {
            throw new InputError(
                    SourceLine.NONE,
                    "the triple '" + text + "' has '" + third + "' in the place of its system",
                    "write " + architecture + "-amd-" + system);
        }
        return triple;
    }

    private static String systemIn(String part) {
        return startIn(part, SYSTEMS);
    }

    private static String startIn(String part, List<String> names) {
        for (String name : names) {
            if (part.startsWith(name)) {
                return name;
            }
        }
        return "";
    }

    /** Replaces the architecture as {@code -march} does, unless the other is empty. */
    public Triple withArchitecture(String other) {
        return other.isEmpty() ? this : new Triple(other, system);
    }

    /** Returns a spelling that both ways of reading take alike. */
    @Override
    public String toString() {
        return system.isEmpty() ? architecture : architecture + "-unknown-" + system;
    }
}
