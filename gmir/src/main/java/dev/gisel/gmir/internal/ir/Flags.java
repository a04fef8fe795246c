package dev.gisel.gmir.internal.ir;

import java.util.List;

/** The bits of {@link Instr#flags()}. */
public final class Flags {
    /** Bit N is spelled as element N; this is also the order of printing. */
    public static final List<String> NAMES = List.of(
            "frame-setup",
            "frame-destroy",
            "nnan",
            "ninf",
            "nsz",
            "arcp",
            "contract",
            "afn",
            "reassoc",
            "nuw",
            "nsw",
            "exact",
            "nofpexcept",
            "unpredictable",
            "noconvergent",
            "nneg",
            "disjoint",
            "nusw",
            "samesign",
            "inbounds");

    public static final int NONE = 0;
    public static final int NNAN = named("nnan");
    public static final int NINF = named("ninf");
    public static final int NSZ = named("nsz");
    public static final int ARCP = named("arcp");
    public static final int CONTRACT = named("contract");
    public static final int AFN = named("afn");
    public static final int REASSOC = named("reassoc");
    public static final int NUW = named("nuw");
    public static final int NSW = named("nsw");
    public static final int EXACT = named("exact");
    public static final int NOFPEXCEPT = named("nofpexcept");
    public static final int NOCONVERGENT = named("noconvergent");
    public static final int NNEG = named("nneg");
    public static final int DISJOINT = named("disjoint");
    public static final int NUSW = named("nusw");
    public static final int SAMESIGN = named("samesign");
    public static final int INBOUNDS = named("inbounds");

    private Flags() {}

    /** Returns the flag of this name, or {@link #NONE}. */
    public static int named(String name) {
        int index = NAMES.indexOf(name);
        return index < 0 ? NONE : 1 << index;
    }
}
