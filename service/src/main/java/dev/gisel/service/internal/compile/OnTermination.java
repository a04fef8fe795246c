package dev.gisel.service.internal.compile;

/** Cleans up if the program is told to end, as by Ctrl-C, while something is in use. */
final class OnTermination {
    private final Thread hook;

    OnTermination(Runnable cleanUp) {
        hook = new Thread(cleanUp);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException alreadyEnding) {
            cleanUp.run();
        }
    }

    void cancel() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyEnding) {
            // The hook runs, and does no harm.
        }
    }
}
