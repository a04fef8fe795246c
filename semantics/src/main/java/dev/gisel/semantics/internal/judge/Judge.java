package dev.gisel.semantics.internal.judge;

import java.util.List;

/**
 * Compiles a function and says what came of it. Each text is a MIR file with one function, and its IR module if it needs
 * one. Any number of threads may share a judge, and the same text always gets the same judgement.
 */
public interface Judge {
    Judgement judge(String mir);

    /** Judges at less cost, for a search through many. It may miss a fault that a later pass hides. */
    default Judgement screen(String mir) {
        return judge(mir);
    }

    /** Judges each by itself, at less cost if the compiler is slow to start. */
    default List<Judgement> judgeAll(List<String> mirs) {
        return mirs.stream().map(this::judge).toList();
    }

    /** Whether the function has a finding of the same signature. This spares the work that only other outcomes need. */
    boolean shows(String mir, Finding finding);

    /** Returns the index of the first that {@link #shows} the finding, or -1. */
    default int firstShowing(List<String> mirs, Finding finding) {
        for (int index = 0; index < mirs.size(); index++) {
            if (shows(mirs.get(index), finding)) {
                return index;
            }
        }
        return -1;
    }

    /** Returns how many functions it pays to hand over at once. */
    default int batchSize() {
        return 1;
    }
}
