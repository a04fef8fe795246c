package dev.gisel.service.internal.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.text.MirPrinter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A function's body as text, to be compared whatever numbers its registers have. */
record Listing(String text) {
    private static final Pattern NUMBERED = Pattern.compile("%\\d+");
    private static final int CONTEXT = 2;

    static Listing of(MachineFunction function) {
        String printed = MirPrinter.print(function, true);
        String body = printed.substring(printed.indexOf("\nbody:") + 1, printed.length() - "...\n".length());
        Map<String, String> numbers = new HashMap<>();
        return new Listing(NUMBERED.matcher(body)
                .replaceAll(reg -> numbers.computeIfAbsent(reg.group(), old -> "%" + numbers.size())));
    }

    /** Returns a unified diff. */
    List<String> diffTo(Listing after) {
        List<String> old = text.lines().toList();
        List<String> now = numberedAlike(old, after.text.lines().toList());
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, now), CONTEXT);
        return diff.subList(Math.min(2, diff.size()), diff.size());
    }

    /** Gives each result the number that it has in the old line of the same form, if there is one, or else a new one. */
    private static List<String> numberedAlike(List<String> old, List<String> now) {
        Map<String, String> numbers = new HashMap<>();
        Set<String> given = new HashSet<>();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(unnumbered(old), unnumbered(now), true).getDeltas()) {
            for (int line = 0;
                    delta.getType() == DeltaType.EQUAL
                            && line < delta.getSource().size();
                    line++) {
                List<String> olds = resultsOf(old.get(delta.getSource().getPosition() + line));
                List<String> nows = resultsOf(now.get(delta.getTarget().getPosition() + line));
                IntStream.range(0, olds.size())
                        .filter(index -> given.add(olds.get(index)))
                        .forEach(index -> numbers.putIfAbsent(nows.get(index), olds.get(index)));
            }
        }
        long[] next = {
            NUMBERED.matcher(String.join("\n", old))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .count()
        };
        return now.stream()
                .map(line -> NUMBERED.matcher(line)
                        .replaceAll(reg -> numbers.computeIfAbsent(reg.group(), unused -> "%" + next[0]++)))
                .toList();
    }

    private static List<String> unnumbered(List<String> lines) {
        return lines.stream()
                .map(line -> NUMBERED.matcher(line).replaceAll("%"))
                .toList();
    }

    private static List<String> resultsOf(String line) {
        return NUMBERED.matcher(line.substring(0, line.indexOf(" = ") + 1))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
