package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.List;

/** The last few short texts of one field that were found right. A file's functions repeat most of their headings. */
final class RecentTexts {
    private static final int KEPT = 16;
    private static final int LONGEST = 4096;

    // Replaced whole, so threads need no lock; an entry that a race loses is only checked again.
    private volatile List<List<SourceLine>> texts = List.of();

    boolean contains(List<SourceLine> lines) {
        for (List<SourceLine> text : texts) {
            if (isSame(text, lines)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSame(List<SourceLine> some, List<SourceLine> others) {
        boolean same = some.size() == others.size();
        for (int index = 0; same && index < some.size(); index++) {
            same = some.get(index).text().equals(others.get(index).text());
        }
        return same;
    }

    void add(List<SourceLine> lines) {
        long length = 0;
        for (SourceLine line : lines) {
            length += line.text().length();
        }
        if (length <= LONGEST) {
            List<List<SourceLine>> older = texts;
            List<List<SourceLine>> newer = new ArrayList<>(KEPT);
            newer.add(lines);
            newer.addAll(older.subList(0, Math.min(older.size(), KEPT - 1)));
            texts = newer;
        }
    }
}
