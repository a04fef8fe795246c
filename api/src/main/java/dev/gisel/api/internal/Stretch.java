package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of the whole pipeline, as {@code -start-before} and its kin mark it. An end that is null is the pipeline's. */
public record Stretch(@Nullable End start, @Nullable End stop) {
    public static final Stretch WHOLE = new Stretch(null, null);

    /** LLVM's passes on either side of the pipeline. */
    public static final String TRANSLATOR = "irtranslator";

    private static final String FINISHER = "finalize-isel";

    /** The place before or after a pass. */
    public record End(boolean isAfter, String pass) {
        /** Returns how many of these passes come before it; -1 if it is not among them or right next to them. */
        public int placeIn(List<String> pipeline) {
            int index = pipeline.indexOf(pass);
            if (index >= 0) {
                return isAfter ? index + 1 : index;
            }
            return !pass.equals(isAfter ? TRANSLATOR : FINISHER) ? -1 : isAfter ? 0 : pipeline.size();
        }

        /** Returns the flag that says so, for the verb {@code start} or {@code stop}. */
        public String flag(String verb) {
            return "-" + verb + (isAfter ? "-after=" : "-before=") + pass;
        }
    }

    /** Returns the passes between the ends, and refuses ends that the pipeline does not have in that order. */
    List<String> of(List<String> pipeline, Release release) {
        int from = start == null ? 0 : place(start, "start", pipeline, release);
        int to = stop == null ? pipeline.size() : place(stop, "stop", pipeline, release);
        if (from >= to) {
            throw new InputError(
                    SourceLine.NONE,
                    "no pass of GlobalISel lies in the stretch" + (start == null ? "" : " " + start.flag("start"))
                            + (stop == null ? "" : " " + stop.flag("stop")),
                    order(pipeline));
        }
        return pipeline.subList(from, to);
    }

    private static int place(End end, String verb, List<String> pipeline, Release release) {
        int place = end.placeIn(pipeline);
        if (place < 0) {
            String hint = Spelling.hint("", end.pass, pipeline);
            throw new InputError(
                    SourceLine.NONE,
                    end.flag(verb) + " lies outside the pipeline that gisel runs for " + release,
                    hint.isEmpty() || Passes.names().contains(end.pass) ? order(pipeline) : hint);
        }
        return place;
    }

    private static String order(List<String> pipeline) {
        return "its passes are " + String.join(", ", pipeline) + "; LLVM's llc runs those before and after";
    }
}
