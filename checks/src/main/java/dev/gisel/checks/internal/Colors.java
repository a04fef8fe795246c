package dev.gisel.checks.internal;

/** Colours text for a terminal, or leaves it alone. */
public enum Colors {
    ON,
    OFF;

    public static Colors when(boolean wanted) {
        return wanted ? ON : OFF;
    }

    public String red(String text) {
        return paint("31", text);
    }

    public String green(String text) {
        return paint("32", text);
    }

    public String yellow(String text) {
        return paint("33", text);
    }

    private String paint(String code, String text) {
        return this == ON ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
