package dev.gisel.semantics.internal.amdgpu;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a selected load, store or atomic says.
 *
 * @param form the words for how it is addressed and encoded
 * @param pairStride for two accesses to LDS at once, how many elements a step of each offset is; or else 0
 */
record MemoryMnemonic(
        String family,
        Verb verb,
        String form,
        BufferAccess.Layout layout,
        boolean formatted,
        int pairStride,
        Half half,
        @Nullable Atomic atomic) {
    enum Verb {
        LOAD,
        LOAD_TO_LDS,
        STORE,
        ATOMIC
    }

    /** The part of a dword that holds the data. */
    enum Half {
        WHOLE,
        LOW,
        HIGH
    }

    private static final String FORM =
            "(?<form>(_(gfx80|gfx9|TFE|VBUFFER|OFFSET|OFFEN|IDXEN|BOTHEN|ADDR64|SADDR|SVS|ST|IMM|SGPR|ci|ec|exact|t16|agpr))*)";
    private static final Pattern ACCESS = Pattern.compile(
            "(?<family>T?BUFFER|FLAT|GLOBAL|SCRATCH|S|S_BUFFER|DS)_(?<verb>LOAD|STORE|READ|WRITE)(?<pair>2|2ST64)?"
                    + "_(?<data>[US]?BYTE|[US]?SHORT|DWORD(X[0-9]+)?|[BIU][0-9]+|FORMAT_(?<d16>D16_)?(?<components>X|XY|XYZ|XYZW))"
                    + "(?<half>_D16(_HI)?(?!.*TFE))?" + FORM);
    private static final Pattern ATOMIC =
            Pattern.compile("(?<family>(BUFFER|FLAT|GLOBAL)(?=_ATOMIC)|DS)(_ATOMIC)?_(?<operation>\\w+?)" + FORM);

    static @Nullable MemoryMnemonic of(String opcode) {
        Matcher access = ACCESS.matcher(opcode.replace("_LDS", ""));
        if (access.matches()) {
            return access(access, opcode.contains("_LDS"));
        }
        Matcher name = ATOMIC.matcher(opcode.replace("_RTN", ""));
        Atomic atomic = name.matches() ? Atomic.of(name.group("operation")) : null;
        return atomic == null
                ? null
                : new MemoryMnemonic(
                        name.group("family"),
                        Verb.ATOMIC,
                        name.group("form"),
                        new BufferAccess.Layout(atomic.width() / 8, 0, false, false),
                        false,
                        0,
                        Half.WHOLE,
                        atomic);
    }

    private static @Nullable MemoryMnemonic access(Matcher name, boolean withLds) {
        boolean loads = name.group("verb").matches("LOAD|READ");
        String form = name.group("form");
        String data = name.group("data");
        String components = name.group("components");
        if (withLds && (!loads || components != null)) {
            return null;
        }
        String number = data.replaceAll("[^0-9]", "");
        int bytes = components != null
                ? 4 * components.length()
                : data.startsWith("DWORD")
                        ? 4 * (number.isEmpty() ? 1 : Integer.parseInt(number))
                        : number.isEmpty() ? (data.endsWith("BYTE") ? 1 : 2) : Integer.parseInt(number) / 8;
        return new MemoryMnemonic(
                name.group("family"),
                withLds ? Verb.LOAD_TO_LDS : loads ? Verb.LOAD : Verb.STORE,
                form,
                new BufferAccess.Layout(
                        bytes,
                        name.group("d16") == null ? 0 : form.contains("gfx80") ? 32 : 16,
                        data.matches("SBYTE|SSHORT|I[0-9]+"),
                        form.contains("TFE")),
                components != null,
                name.group("pair") == null ? 0 : name.group("pair").equals("2") ? 1 : 64,
                name.group("half") == null || form.contains("t16")
                        ? Half.WHOLE
                        : name.group("half").endsWith("HI") ? Half.HIGH : Half.LOW,
                null);
    }
}
