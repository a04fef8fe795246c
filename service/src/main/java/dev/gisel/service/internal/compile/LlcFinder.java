package dev.gisel.service.internal.compile;

import dev.gisel.checks.internal.run.Unsupported;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Gives each RUN line an llc of its release: the one that the user named, or for a line beyond it, one from the PATH. */
public final class LlcFinder {
    private final String given;
    private final Map<Need, Llc> found = new HashMap<>();

    /** @param given a name or a path; empty for the usual names */
    public LlcFinder(String given) {
        this.given = given;
    }

    /** Throws {@link Unsupported} if there is none. */
    synchronized Llc find(Need need) throws IOException {
        Llc llc = found.get(need);
        if (llc == null) {
            try {
                llc = Llc.find(given, need.isAsked() || given.isEmpty() ? need : new Need(Release.DEFAULT, false));
                llc = need.isMetBy(llc.release()) ? llc : Llc.find("", need);
            } catch (InputError e) {
                throw new Unsupported("llc: " + e.getMessage() + "; " + e.hint());
            }
            found.put(need, llc);
        }
        return llc;
    }
}
