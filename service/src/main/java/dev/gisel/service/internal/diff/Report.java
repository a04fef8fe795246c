package dev.gisel.service.internal.diff;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the rules change in a corpus, or in a part of one. */
public final class Report {
    /** An input that was not compared, and why. Only a RUN line may be skipped without that being an error. */
    record Omission(String input, String reason, boolean isError) {}

    final List<Change> changes = new ArrayList<>();
    final List<Omission> omissions = new ArrayList<>();
    /** How often each rule fired, in changed functions or not. */
    final Map<String, Long> fired = new LinkedHashMap<>();

    long functions;
    long failingEitherWay;
    /** Of the functions that get through on both sides. */
    Counts before = Counts.NONE;

    Counts after = Counts.NONE;

    /** Starts with the rules that should be listed even if they never fire. */
    public Report(List<String> rules) {
        rules.forEach(rule -> fired.put(rule, 0L));
    }

    public void add(Report part) {
        changes.addAll(part.changes);
        omissions.addAll(part.omissions);
        part.fired.forEach((rule, times) -> fired.merge(rule, times, Long::sum));
        functions += part.functions;
        failingEitherWay += part.failingEitherWay;
        before = before.plus(part.before);
        after = after.plus(part.after);
    }

    /** Whether no function got through on either side. */
    public boolean isEmpty() {
        return functions == failingEitherWay;
    }

    /** Whether something fails only with the rules, or differs, or could not be read. */
    public boolean isBad() {
        return changes.stream().anyMatch(change -> change.after() == null)
                || omissions.stream().anyMatch(Omission::isError)
                || verdicts(Change.Validation.DIFFERS) > 0;
    }

    public boolean isUndecided() {
        return verdicts(Change.Validation.UNDECIDED) > 0;
    }

    long verdicts(String verdict) {
        return changes.stream()
                .filter(change -> change.validation() != null
                        && change.validation().verdict().equals(verdict))
                .count();
    }

    public String json() throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("functions", functions);
        fields.put("failingEitherWay", failingEitherWay);
        fields.put("before", before);
        fields.put("after", after);
        fields.put("rules", fired);
        fields.put("changes", changes);
        fields.put("omissions", omissions);
        return new ObjectMapper()
                        .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
                        .writerWithDefaultPrettyPrinter()
                        .writeValueAsString(fields)
                + "\n";
    }
}
