package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.selector.internal.amdgpu.alu.RegisterParts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule writes in an opcode's place: an opcode or the stem of its encodings, then options after dots, as in {@code
 * V_MAX_F32.mods.clamp}.
 */
record Mnemonic(String stem, List<String> options) {
    static final String CLAMP = "clamp";

    private static final List<String> SOURCES = List.of("src0", "src1", "src2", "src3");
    private static final List<String> ENCODINGS = List.of("_e32", "_e64", "_dpp", "_sdwa");

    static Mnemonic of(MirLine line) {
        String name = line.constructor().isEmpty() ? line.opcode().name() : line.constructor();
        if (name.indexOf('.') < 0) {
            return new Mnemonic(name, List.of());
        }
        List<String> words = List.of(name.split("\\.", -1));
        return new Mnemonic(words.get(0), words.subList(1, words.size()));
    }

    /** Goes by the spelling alone, because a search of the facts would slow the reading of every rule. */
    static boolean isStem(String name) {
        boolean hasEncoding = false;
        for (String encoding : ENCODINGS) {
            hasEncoding |= name.endsWith(encoding);
        }
        return name.startsWith("V_") ? !hasEncoding : Variants.ON_LANE_MASKS.contains(name);
    }

    @Nullable
    Opcode opcodeOn(Gpu gpu) {
        return Variants.find(gpu, stem);
    }

    Reading reading() {
        for (String option : options) {
            Reading reading = Reading.named(option);
            if (reading != null) {
                return reading;
            }
        }
        return Reading.PLAIN;
    }

    /** Whether a line gives every operand of the opcode, as MIR does, and not only its sources. */
    boolean isSpelledOut(MirLine line, OpcodeInfo info) {
        return options.isEmpty()
                && line.results().size() == info.defCount()
                && line.results().size() + line.sources().size()
                        == info.operands().size();
    }

    static int sourceCount(OpcodeInfo info) {
        int sources = 0;
        while (sources < SOURCES.size() && info.indexOf(SOURCES.get(sources)) >= 0) {
            sources++;
        }
        return sources;
    }

    /** Says what is wrong with the number of a line's operands, or returns empty. */
    String misfit(MirLine line, OpcodeInfo info) {
        int sources = sourceCount(info);
        if (line.results().size() > info.defCount()) {
            return stem + " has " + info.defCount() + " result(s), not "
                    + line.results().size();
        }
        if (options.contains(CLAMP) && info.indexOf(CLAMP) < 0) {
            return stem + " cannot clamp";
        }
        if (isSpelledOut(line, info)
                || (sources > 0 && sources == line.sources().size())) {
            return "";
        }
        List<String> names = info.operands().stream()
                .skip(info.defCount())
                .map(OpcodeInfo.OperandInfo::name)
                .toList();
        return stem + " takes " + (sources > 0 && sources < names.size() ? sources + " source(s), or " : "")
                + names.size() + " operand(s) (" + String.join(", ", names) + "), not "
                + line.sources().size();
    }

    /** Refuses a user's line that no GPU could follow. */
    void check(MirLine line, Target target) {
        if (RegisterParts.includes(line.constructor())) {
            String misfit = RegisterParts.misfit(line, stem, options);
            if (!misfit.isEmpty()) {
                throw line.place().error(misfit, "");
            }
            return;
        }
        for (String option : options) {
            if (!option.equals(CLAMP) && Reading.named(option) == null) {
                throw line.place()
                        .error("unknown option '." + option + "'", "the options are .clamp" + Reading.names());
            }
        }
        List<String> misfits = new ArrayList<>();
        for (Release release : Release.ALL) {
            for (Opcode opcode : Variants.all(release, stem)) {
                misfits.add(misfit(line, opcode.info(release)));
            }
            if (misfits.contains("")) {
                return;
            }
        }
        if (misfits.isEmpty()) {
            throw line.place()
                    .error(
                            "unknown opcode '" + stem + "'",
                            Spelling.hint("", stem, target.names(Target.Vocabulary.OPCODES)));
        }
        throw line.place().error(misfits.get(0), "implicit operands are filled in");
    }
}
