package dev.gisel.service.internal.http;

import dev.gisel.api.internal.MemoryLimit;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.StringWriter;

/** The output of a request, which may not outgrow its memory. */
final class LimitedText extends StringWriter {
    private final MemoryLimit limit;

    LimitedText(MemoryLimit limit) {
        this.limit = limit;
    }

    @Override
    public void write(String text) {
        if ((long) getBuffer().length() + text.length() > limit.bytes()) {
            throw limit.passedBy("the output", SourceLine.NONE);
        }
        super.write(text);
    }
}
