package dev.gisel.checks.internal.run;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code %s}, {@code %t} and their kin in a word of a RUN line. */
final class PathSubstitutions {
    private static final Pattern ANY = Pattern.compile("%(%|basename_t|[/:]?[sSptT]|\\{[^}]*})");
    private static final Pattern OF_PATH = Pattern.compile("\\{/?([sSptT]):(real|regex_replacement)}");

    private PathSubstitutions() {}

    static String apply(String word, Workspace workspace) {
        return ANY.matcher(word).replaceAll(found -> Matcher.quoteReplacement(valueOf(found, workspace)));
    }

    private static String valueOf(MatchResult found, Workspace workspace) {
        String name = found.group(1);
        return switch (name) {
            case "%" -> "%";
            case "basename_t", "{t:stem}", "{s:basename}" ->
                String.valueOf(workspace.self().getFileName());
            case "{pathsep}" -> File.pathSeparator;
            case "{fs-sep}" -> File.separator;
            case "{fs-src-root}", "{fs-tmp-root}" ->
                String.valueOf(workspace.self().getRoot());
            default -> name.startsWith("{") ? modified(name, workspace) : plain(name, workspace);
        };
    }

    private static String plain(String name, Workspace workspace) {
        String path = path(name.charAt(name.length() - 1), workspace).toString();
        return name.startsWith(":") ? path.substring(1) : path;
    }

    private static String modified(String name, Workspace workspace) {
        Matcher parts = OF_PATH.matcher(name);
        if (!parts.matches()) {
            throw new Unsupported("needs the substitution %" + name);
        }
        Path path = path(parts.group(1).charAt(0), workspace);
        if (!parts.group(2).equals("real")) {
            return path.toString().replaceAll("[@&]", "\\\\$0");
        }
        try {
            return (Files.exists(path) ? path.toRealPath() : path).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path path(char letter, Workspace workspace) {
        return switch (letter) {
            case 's' -> workspace.self();
            case 't' -> workspace.scratch().resolve(workspace.self().getFileName() + ".tmp");
            case 'T' -> workspace.scratch();
            default -> workspace.folder();
        };
    }
}
