package dev.gisel.legalizer.internal.rule;

/** What a rule does with an instruction. */
public enum Action {
    LEGAL("legal"),
    WIDEN("widen"),
    NARROW("narrow"),
    FEWER_ELEMENTS("fewer-elements"),
    MORE_ELEMENTS("more-elements"),
    BITCAST("bitcast"),
    LOWER("lower"),
    CUSTOM("custom"),
    UNSUPPORTED("unsupported");

    private final String word;

    Action(String word) {
        this.word = word;
    }

    public boolean changesType() {
        return compareTo(WIDEN) >= 0 && compareTo(BITCAST) <= 0;
    }

    @Override
    public String toString() {
        return word;
    }
}
