package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.selector.internal.amdgpu.alu.RegisterParts;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a {@link Mnemonic} comes to on one GPU. It is worked out once, because rules emit the same few again and again. */
final class MnemonicOnGpu {
    private static final class Known {
        final Map<String, MnemonicOnGpu> byName = new ConcurrentHashMap<>();
    }

    final Mnemonic mnemonic;
    final boolean isRegisterPart;
    /** Null where the GPU lacks it. */
    final @Nullable Opcode opcode;

    final Reading reading;
    final boolean clamps;
    /** How many sources a line gives that leaves out the other operands, or -1 if no line can. */
    private final int sourceCount;

    private MnemonicOnGpu(MirLine line, Gpu gpu) {
        mnemonic = Mnemonic.of(line);
        isRegisterPart = RegisterParts.includes(line.constructor());
        opcode = isRegisterPart ? null : mnemonic.opcodeOn(gpu);
        reading = mnemonic.reading();
        clamps = mnemonic.options().contains(Mnemonic.CLAMP);
        OpcodeInfo info = opcode == null ? OpcodeInfo.EMPTY : opcode.info(gpu.release());
        int sources = Mnemonic.sourceCount(info);
        sourceCount = sources == 0 || (clamps && info.indexOf(Mnemonic.CLAMP) < 0) ? -1 : sources;
    }

    static MnemonicOnGpu of(MirLine line, Gpu gpu) {
        Map<String, MnemonicOnGpu> byName = gpu.table(Known.class, unused -> new Known()).byName;
        String name = line.constructor().isEmpty() ? line.opcode().name() : line.constructor();
        MnemonicOnGpu known = byName.get(name);
        if (known == null) {
            known = new MnemonicOnGpu(line, gpu);
            byName.put(name, known);
        }
        return known;
    }

    /** Says what is wrong with the number of a line's operands, or returns empty. */
    String misfit(MirLine line, OpcodeInfo info) {
        boolean isUsual = line.sources().size() == sourceCount && line.results().size() <= info.defCount();
        return isUsual ? "" : mnemonic.misfit(line, info);
    }
}
