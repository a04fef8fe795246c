package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** In the daemon, the process's folder, environment and streams are not the caller's. */
class DaemonFitnessTest {
    private static final String COMMANDS = "dev.gisel.service.internal";
    private static final JavaClasses CLASSES = new ClassFileImporter().importPackages(COMMANDS);
    private static final Pattern OF_THE_PROCESS = Pattern.compile(
            "java\\.(nio\\.file\\.(Path\\.of|Paths\\.get)|io\\.File(Reader|Writer|InputStream|OutputStream)?\\.<init>"
                    + "|lang\\.(System\\.(getenv|in|out|err|exit|console)|ProcessBuilder\\.<init>))(\\(.*)?");

    /** The one asks each command for itself, and the other is not used in the daemon. */
    private static final Set<String> EXEMPT = Set.of("Commands", "ThisProcess");

    @Test
    void aCommandThatFitsTheDaemonAsksItsConsole() {
        List<JavaClass> fit = CLASSES.stream()
                .filter(type -> type.getMethods().stream()
                        .anyMatch(method -> method.getName().equals("fitsDaemon")))
                .toList();

        assertThat(fit).extracting(JavaClass::getSimpleName).contains("LlcCommand");
        assertThat(usesOfTheProcess(fit)).isEmpty();
    }

    @Test
    void oneThatDoesNotIsFound() {
        assertThat(usesOfTheProcess(List.of(CLASSES.get(COMMANDS + ".DaemonCommand"))))
                .anyMatch(use -> use.contains("Path.of"))
                .anyMatch(use -> use.contains("ProcessBuilder"));
    }

    private static List<String> usesOfTheProcess(List<JavaClass> commands) {
        List<JavaClass> reached = new ArrayList<>(commands);
        for (int index = 0; index < reached.size(); index++) {
            reached.get(index).getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                    .filter(type -> type.getPackageName().equals(COMMANDS) && !EXEMPT.contains(type.getSimpleName()))
                    .filter(type -> !reached.contains(type))
                    .forEach(reached::add);
        }
        return reached.stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(access ->
                        OF_THE_PROCESS.matcher(access.getTarget().getFullName()).matches())
                .map(access -> access.getDescription())
                .toList();
    }
}
