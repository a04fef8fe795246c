package dev.gisel.legalizer.internal.rule;

import java.util.List;

/** Finds the line of Java that declares a rule. */
public final class CallerPlace {
    private CallerPlace() {}

    /** Returns {@code FILE:LINE} of the nearest caller in neither this package nor the given ones. */
    public static String outside(String... packageNames) {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String owner = frame.getClassName();
            String home = owner.substring(0, Math.max(0, owner.lastIndexOf('.')));
            if (!List.of(packageNames).contains(home) && !home.equals(CallerPlace.class.getPackageName())) {
                return frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }
}
