package example;

import dev.gisel.gmir.LLT;
import dev.gisel.legalizer.Emitter;
import dev.gisel.legalizer.Instruction;
import dev.gisel.legalizer.RulePlugin;
import dev.gisel.legalizer.Rules;
import dev.gisel.legalizer.Value;
import java.util.Collections;
import java.util.List;

/** Replaces the rule for format loads with a status (TFE): here a load that failed gives zeros. */
public final class TfeLoads implements RulePlugin {
    @Override
    public void define(Rules rules) {
        rules.of(
                        "llvm.amdgcn.raw.buffer.load.format",
                        "llvm.amdgcn.raw.ptr.buffer.load.format",
                        "llvm.amdgcn.struct.buffer.load.format",
                        "llvm.amdgcn.struct.ptr.buffer.load.format")
                .customIf(
                        "tfe-zero-on-failure",
                        load -> load.results().size() == 2 && load.type(0).element() == LLT.S32,
                        TfeLoads::loadOrZero);
    }

    private static void loadOrZero(Instruction load, Emitter emitter) {
        int dwords = load.type(0).count();
        Value loaded = emitter.buildBufferLoad("G_AMDGPU_BUFFER_LOAD_FORMAT_TFE", LLT.vector(dwords + 1, LLT.S32));
        List<Value> parts =
                emitter.unmerge(Collections.nCopies(dwords + 1, LLT.S32), loaded).castToList();
        Value status = emitter.emit("COPY", load.results().get(1), parts.get(dwords));
        Value data = dwords == 1 ? parts.get(0) : emitter.merge(load.type(0), parts.subList(0, dwords));
        Value succeeded = emitter.compare("eq", LLT.S1, status, emitter.constant(LLT.S32, 0));
        emitter.emit("G_SELECT", load.results().get(0), succeeded, data, emitter.constant(load.type(0), 0));
    }
}
