package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.semantics.internal.generic.MemoryMeanings;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads that transpose a matrix. Each lane loads as usual; how the data then moves between the lanes is opaque. */
final class TransposingLoads {
    private static final Pattern NAME =
            Pattern.compile("(?<stem>(?<family>DS|GLOBAL)_(READ|LOAD)_TR\\d*_B\\d+)(_W32|_W64|_SADDR|_AGPR)*");

    private TransposingLoads() {}

    static @Nullable Meaning find(String name) {
        Matcher load = NAME.matcher(Operands.asOpcode(name).replaceFirst("_B(\\d+)_TR_B(\\d+)", "_TR$2_B$1"));
        if (!load.matches()) {
            return null;
        }
        return (wave, instr) -> {
            int bits = wave.widthOf(instr.operand(0));
            Meaning plain = instr.isGeneric()
                    ? inEachLane(lane -> lane.out(0, MemoryMeanings.load(lane, 2, bits / 8)))
                    : SelectedMemory.find(
                            load.group("family") + "_LOAD_B" + bits + (name.contains("SADDR") ? "_SADDR" : ""));
            Objects.requireNonNull(plain).run(wave, instr);
            Opaque.acrossLanes(wave, instr, load.group("stem"), lane -> List.of(lane.in(0)));
        };
    }
}
