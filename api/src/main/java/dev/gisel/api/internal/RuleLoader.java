package dev.gisel.api.internal;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.legalizer.RulePlugin;
import dev.gisel.legalizer.internal.plugin.PluginRules;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.tree.RuleFileError;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;

/** Loads what {@code --rules} and {@code --plugin} name. */
public final class RuleLoader {
    /** A rule file, or the jar of a plug-in. */
    public record Source(String file, boolean isPlugin) {}

    /** Where rule files come from. */
    public interface Reader {
        byte[] read(String file) throws IOException;
    }

    private RuleLoader() {}

    /**
     * Adds rules to the settings, after those that are there.
     *
     * @throws InputError if a file cannot be read or has a mistake
     */
    public static void load(List<Source> sources, Settings settings, Reader reader) {
        for (Source source : sources) {
            try {
                if (source.isPlugin) {
                    pluginsIn(Path.of(source.file)).forEach(plugin -> addPlugin(settings, plugin));
                } else {
                    addFile(settings, source.file, new String(reader.read(source.file), StandardCharsets.UTF_8));
                }
            } catch (IOException e) {
                throw fault(source.file, FileFaults.cause(e), "");
            }
        }
    }

    public static void addFile(Settings settings, String fileName, String text) {
        settings.rules = rulesOf(settings).withFile(fileName, text, Subtargets.target(settings));
    }

    public static void addPlugin(Settings settings, RulePlugin plugin) {
        plugin.ruleText().ifPresent(text -> addFile(settings, plugin.getClass().getName(), text));
        settings.rules = rulesOf(settings).with(new PluginRules(plugin));
    }

    /** Returns a warning for each of the settings' rules that has not fired. */
    public static List<Diagnostic> idleWarnings(Settings settings) {
        return settings.rules == null ? List.of() : settings.rules.idleWarnings();
    }

    public static Set<String> firedRules(Settings settings) {
        return settings.rules == null ? Set.of() : settings.rules.fired();
    }

    /** Returns the names of the rules of the settings' files, in order. */
    public static List<String> declaredRules(Settings settings) {
        return rulesOf(settings).trees().stream().map(RuleTree::name).toList();
    }

    private static UserRules rulesOf(Settings settings) {
        return settings.rules == null ? new UserRules() : settings.rules;
    }

    // The loader stays open: a plug-in's classes are loaded as its rules run.
    private static List<RulePlugin> pluginsIn(Path jar) throws IOException {
        ClassLoader loader =
                new URLClassLoader(new URL[] {jar.toRealPath().toUri().toURL()}, RulePlugin.class.getClassLoader());
        List<RulePlugin> plugins;
        try {
            plugins = ServiceLoader.load(RulePlugin.class, loader).stream()
                    .filter(provider -> provider.type().getClassLoader() == loader)
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw fault(
                    jar.toString(),
                    "its plug-in cannot be loaded: " + e.getMessage()
                            + (e.getCause() == null ? "" : ": " + e.getCause()),
                    "");
        }
        if (plugins.isEmpty()) {
            throw fault(
                    jar.toString(),
                    "this holds no plug-in",
                    "a jar names its own in META-INF/services/" + RulePlugin.class.getName());
        }
        return plugins;
    }

    private static InputError fault(String file, String cause, String hint) {
        return new RuleFileError(file, SourceLine.NONE, 0, cause, hint);
    }
}
