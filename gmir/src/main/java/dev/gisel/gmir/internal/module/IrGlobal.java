package dev.gisel.gmir.internal.module;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** What the IR module says of a global variable, or of a function whose address is taken. */
public final class IrGlobal {
    private static final Set<String> OWN_LINKAGES = Set.of("private", "internal");
    private static final Set<String> SHARED_LINKAGES = Set.of(
            "available_externally",
            "linkonce",
            "linkonce_odr",
            "weak",
            "weak_odr",
            "common",
            "appending",
            "extern_weak");

    private final IrModule module;
    private final List<String> keywords = new ArrayList<>();
    private final List<String> trailers;
    private final boolean isInThisObject;
    private String type = "";

    IrGlobal(IrModule module, String nameWithSigil) {
        this.module = module;
        IrFunction function = module.function(IrText.nameAt(nameWithSigil, 1));
        String line = function != null ? function.heading() : module.definition(nameWithSigil);
        trailers = IrText.split(line, ',');
        List<String> words = IrText.split(trailers.isEmpty() ? "" : trailers.get(0), ' ');
        for (int index = 0; index < words.size() && !words.get(index).startsWith("@"); index++) {
            if (words.get(index).equals("global") || words.get(index).equals("constant")) {
                type = String.join(" ", words.subList(index + 1, words.size()));
                break;
            }
            keywords.add(words.get(index));
        }
        boolean unexported = keywords.contains("hidden") || keywords.contains("protected");
        isInThisObject = keywords.contains("dso_local")
                || !Collections.disjoint(keywords, OWN_LINKAGES)
                || (unexported && !keywords.contains("extern_weak"));
    }

    /** Whether its linkage is the plain, external one. */
    public boolean isExternal() {
        return Collections.disjoint(keywords, OWN_LINKAGES) && Collections.disjoint(keywords, SHARED_LINKAGES);
    }

    /** Whether it is sure to be in the same shared object as the code. */
    public boolean isInThisObject() {
        return isInThisObject;
    }

    /** Returns a variable's address space, or 0 for a function. */
    public int addressSpace() {
        for (String word : keywords) {
            if (word.startsWith("addrspace(") && !type.isEmpty()) {
                return IrText.addressSpaceIn(word);
            }
        }
        return 0;
    }

    /** Returns a variable's type, followed by any initializer. */
    public String type() {
        return type;
    }

    /** Returns the stated alignment in bytes, or 0. */
    public long statedAlign() {
        String align = trailer("align ");
        return align.isEmpty() ? 0 : IrText.leadingNumber(align);
    }

    /** Returns the address that {@code !absolute_symbol} fixes, or -1. */
    public long fixedAddress() {
        String node = trailer("!absolute_symbol ");
        String[] range =
                node.isEmpty() ? new String[0] : module.definition(node).split(",", -1);
        if (range.length != 2) {
            return -1;
        }
        long low = IrText.leadingNumber(range[0].substring(range[0].lastIndexOf(' ') + 1));
        return IrText.leadingNumber(range[1].substring(range[1].lastIndexOf(' ') + 1)) == low + 1 ? low : -1;
    }

    private String trailer(String start) {
        for (String trailer : trailers) {
            if (trailer.strip().startsWith(start)) {
                return trailer.strip().substring(start.length()).strip();
            }
        }
        return "";
    }
}
