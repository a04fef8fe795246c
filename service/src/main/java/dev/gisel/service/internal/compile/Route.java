package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Stretch;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The three stages of a compilation: where LLVM's translation ends, gisel's passes, and how far LLVM goes on. */
public final class Route {
    static final String LEGALIZER = "legalizer";
    static final String SELECTOR = "instruction-select";
    static final String AFTER_TRANSLATION = "-stop-after=" + Stretch.TRANSLATOR;

    /** LLVM's passes after selection, up to the first that numbers the blocks anew. */
    private static final Set<String> BEFORE_RENUMBERING = Set.of(
            "finalize-isel",
            "early-tailduplication",
            "opt-phis",
            "stack-coloring",
            "localstackalloc",
            "dead-mi-elimination",
            "early-machinelicm",
            "machine-cse",
            "machine-sink",
            "peephole-opt",
            "si-fold-operands",
            "gcn-dpp-combine",
            "si-load-store-opt",
            "si-peephole-sdwa",
            "si-shrink-instructions",
            "detect-dead-lanes",
            "init-undef",
            "processimpdefs");

    private final List<String> passes;
    private final String stopFlag;
    private final boolean leavesMir;

    private Route(List<String> passes, String stopFlag, boolean leavesMir) {
        this.passes = passes;
        this.stopFlag = stopFlag;
        this.leavesMir = leavesMir;
    }

    /** Ends where the settings' stretch does. */
    public static Route of(Settings settings, Release release, boolean combines) {
        List<String> passes = new ArrayList<>(Passes.pipeline(settings, release));
        if (combines) {
            passes.add(passes.indexOf(LEGALIZER) + 1, "gisel-combine");
        }
        Stretch.End stop = settings.stretch == null ? null : settings.stretch.stop();
        Route whole = new Route(passes, "", false);
        return stop == null ? whole : whole.stopping(stop);
    }

    private Route stopping(Stretch.End stop) {
        String flag = stop.flag("stop");
        if (passes.contains(stop.pass())) {
            return new Route(passes.subList(0, stop.placeIn(passes)), flag, true);
        }
        return stop.pass().equals(Stretch.TRANSLATOR)
                ? new Route(List.of(), flag, true)
                : new Route(passes, flag, false);
    }

    /** Returns the flag that ends LLVM's first run. */
    String translationEnd() {
        return passes.isEmpty() ? stopFlag : AFTER_TRANSLATION;
    }

    /** Whether the MIR after gisel's passes is the result, and LLVM does not go on with it. */
    boolean leavesMir() {
        return leavesMir;
    }

    /** Whether the result is assembly or an object file. */
    boolean emits() {
        return stopFlag.isEmpty();
    }

    /** Whether the result is MIR whose blocks still have the numbers that translation gave them. */
    boolean showsBlockNumbers() {
        return leavesMir || BEFORE_RENUMBERING.contains(stopFlag.substring(stopFlag.indexOf('=') + 1));
    }

    /** Returns the flags of LLVM's last run. */
    List<String> finish() {
        return emits() ? List.of("-start-after=" + SELECTOR) : List.of("-start-after=" + SELECTOR, stopFlag);
    }

    List<String> passes() {
        return passes;
    }
}
