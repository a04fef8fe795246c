package dev.gisel.test;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.lang.ArchRule;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    /** Each module of the product, and the modules that it may use. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            module("gmir"),
            module("rewrite", "gmir"),
            module("legalizer", "gmir", "rewrite"),
            module("combiner", "gmir", "rewrite", "legalizer"),
            module("regbank", "gmir", "rewrite"),
            module("selector", "gmir", "rewrite"),
            module("waves", "gmir"),
            module("mc", "gmir"),
            module("api", "gmir", "rewrite", "legalizer", "combiner", "regbank", "selector", "waves"),
            module("checks", "gmir", "api"),
            module("semantics", "gmir", "rewrite", "legalizer", "api"),
            module(
                    "service",
                    "gmir",
                    "rewrite",
                    "legalizer",
                    "combiner",
                    "regbank",
                    "selector",
                    "waves",
                    "mc",
                    "api",
                    "checks",
                    "semantics"));

    private static final List<String> ENGINES =
            List.of("gmir", "rewrite", "legalizer", "combiner", "regbank", "selector", "waves");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(
                    location -> !isBeside(ArchitectureTest.class, location) && !isBeside(Project.class, location))
            .importPackages("dev.gisel");

    private static Map.Entry<String, List<String>> module(String name, String... mayUse) {
        return Map.entry(name, List.of(mayUse));
    }

    static Stream<String> modules() {
        return MAY_USE.keySet().stream().sorted();
    }

    @Test
    void everyClassBelongsToAModule() {
        check(classes().should().resideInAnyPackage(packages(MAY_USE.keySet())));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleUsesOnlyWhatTheTableAllows(String module) {
        check(noClasses()
                .that()
                .resideInAPackage(packageOf(module))
                .should()
                .dependOnClassesThat(resideInAPackage("dev.gisel..")
                        .and(not(resideInAPackage(packageOf(module))))
                        .and(not(resideInAnyPackage(packages(MAY_USE.get(module)))))));
    }

    @Test
    void theEnginesKnowNothingOfAmdgpu() {
        check(noClasses()
                .that()
                .resideInAnyPackage(packages(ENGINES))
                .and()
                .resideOutsideOfPackages("..amdgpu..", "..r600..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..amdgpu.."));
    }

    @Test
    void r600IsReachedOnlyAsAService() {
        check(noClasses()
                .that()
                .resideOutsideOfPackage("..r600..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..r600.."));
    }

    @Test
    void theApiBringsNoFrontDoorOrSolver() {
        check(noClasses()
                .that()
                .resideInAnyPackage(packages(ENGINES))
                .or()
                .resideInAPackage(packageOf("api"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "io.javalin..", "com.microsoft.z3.."));
    }

    @Test
    void staticFieldsAreFinal() {
        check(fields().that().areStatic().should().beFinal());
    }

    private static void check(ArchRule rule) {
        rule.allowEmptyShould(true).check(PRODUCT);
    }

    private static boolean isBeside(Class<?> type, Location location) {
        Location home = Location.of(type.getProtectionDomain().getCodeSource().getLocation());
        return location.asURI().toString().startsWith(home.asURI().toString());
    }

    private static String[] packages(Collection<String> modules) {
        return modules.stream().map(ArchitectureTest::packageOf).toArray(String[]::new);
    }

    private static String packageOf(String module) {
        return "dev.gisel." + module + "..";
    }
}
