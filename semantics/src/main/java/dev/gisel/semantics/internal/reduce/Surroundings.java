package dev.gisel.semantics.internal.reduce;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes out what stands around a function's body: the fields of its heading, and the IR module. */
final class Surroundings {
    private static final Pattern FIELD = Pattern.compile("^( *)(\\w+):.*\n(?:\\1 .*\n)*", Pattern.MULTILINE);

    /** These say what the body is, and no run would miss them. */
    private static final Set<String> KEPT =
            Set.of("name", "tracksRegLiveness", "legalized", "regBankSelected", "selected");

    private static final Pattern NAME = Pattern.compile("[@!#%$](?:[-\\w.$]+|\"[^\"]*\")");
    private static final Pattern DEFINES_NAME =
            Pattern.compile("^(?:(?:define|declare) [^@]*|attributes )?([@!#%$](?:[-\\w.$]+|\"[^\"]*\"))");
    private static final Pattern ATTRIBUTE =
            Pattern.compile(" (?:\"[^\"]*\"(?:=\"[^\"]*\")?|\\w+(?:\\([^)]*\\))?)(?= )");

    private Surroundings() {}

    /** Returns smaller modules, the boldest first. Each names nothing that it lacks. */
    static List<FunctionFile> withLessIr(FunctionFile file, String name) {
        if (file.module().isEmpty()) {
            return List.of();
        }
        List<String> entities = entitiesOf(file.module());
        List<List<String>> modules = new ArrayList<>();
        modules.add(List.of());
        if (!file.function().matches("(?s).*(%ir[.-]|bb\\.\\d+\\.).*")) {
            modules.add(needed(entities.stream().map(Surroundings::withoutBody).toList(), file.function(), name));
        }
        modules.add(needed(entities, file.function(), name));
        for (int index = 0; index < entities.size() && entities.size() < 20; index++) {
            for (String shorter : shorter(entities.get(index))) {
                List<String> changed = new ArrayList<>(entities);
                changed.set(index, shorter);
                modules.add(needed(changed, file.function(), name));
            }
        }
        return modules.stream()
                .map(module ->
                        new FunctionFile(module.stream().flatMap(String::lines).toList(), file.function()))
                .toList();
    }

    private static List<String> shorter(String entity) {
        if (entity.startsWith("attributes ")) {
            return ATTRIBUTE
                    .matcher(entity)
                    .results()
                    .filter(attribute -> attribute.start() > entity.indexOf('{'))
                    .map(attribute -> entity.substring(0, attribute.start()) + entity.substring(attribute.end()))
                    .filter(rest -> !rest.matches(".*\\{ *}"))
                    .toList();
        }
        return entity.startsWith("define ")
                ? List.of(entity.replaceFirst(" #\\d+", ""), entity.replaceAll(" ![\\w.]+ !\\d+", ""))
                : entity.matches("(target|source_filename|![a-z]).*") ? List.of("") : List.of();
    }

    /** Returns each definition, declaration or other statement, without comments. */
    private static List<String> entitiesOf(List<String> module) {
        List<String> entities = new ArrayList<>();
        StringBuilder entity = new StringBuilder();
        for (String line : module) {
            if (line.isBlank() || line.strip().startsWith(";")) {
                continue;
            }
            entity.append(entity.isEmpty() ? "" : "\n").append(line);
            if (entity.indexOf("define ") != 0 || (line.strip().endsWith("}") && isClosed(entity))) {
                entities.add(entity.toString());
                entity.setLength(0);
            }
        }
        return entities;
    }

    private static boolean isClosed(CharSequence definition) {
        return definition
                        .chars()
                        .map(letter -> letter == '{' ? 1 : letter == '}' ? -1 : 0)
                        .sum()
                == 0;
    }

    private static String withoutBody(String entity) {
        int body = entity.indexOf("{\n");
        return entity.startsWith("define ") && body > 0 ? entity.substring(0, body) + "{\n  unreachable\n}" : entity;
    }

    /** Keeps what has no name, and what the function leads to by names. */
    private static List<String> needed(List<String> entities, String function, String name) {
        Map<String, String> byName = new HashMap<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(function, "@" + name + " @\"" + name + "\""));
        Set<String> kept = new HashSet<>();
        for (String entity : entities) {
            Matcher defined = DEFINES_NAME.matcher(entity);
            if (defined.find() && !entity.matches("![a-z].*")) {
                byName.put(defined.group(1), entity);
            } else if (kept.add(entity)) {
                waiting.add(entity);
            }
        }
        while (!waiting.isEmpty()) {
            NAME.matcher(waiting.pop())
                    .results()
                    .flatMap(mention -> Stream.ofNullable(byName.get(mention.group())))
                    .filter(kept::add)
                    .forEach(waiting::add);
        }
        return entities.stream().filter(kept::contains).toList();
    }

    /** Returns the file without all fields of the heading, and then without each. */
    static List<FunctionFile> withFewerFields(FunctionFile file) {
        String function = file.function();
        int body = function.indexOf("\nbody:") + 1;
        String heading = function.substring(0, body);
        List<String> headings = new ArrayList<>();
        headings.add(FIELD.matcher(heading).replaceAll(field -> KEPT.contains(field.group(2)) ? "$0" : ""));
        Matcher field = FIELD.matcher(heading);
        for (int from = 0; field.find(from); from = heading.indexOf('\n', field.start()) + 1) {
            if (!KEPT.contains(field.group(2))) {
                headings.add(heading.substring(0, field.start()) + heading.substring(field.end()));
            }
        }
        return headings.stream()
                .map(shorter -> new FunctionFile(file.module(), shorter + function.substring(body)))
                .toList();
    }
}
