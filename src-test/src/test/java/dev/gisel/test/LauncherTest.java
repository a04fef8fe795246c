package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's choices, with stand-ins for Java and Maven. */
class LauncherTest {
    /** Makes the cache that it is asked for, and prints the one that it is given. A JVM named new has AOT caches. */
    private static final String JAVA = """
            #!/bin/sh
            for word; do
              case $word in
                -XX:+PrintFlagsInitial) case $0 in */new/bin/java) echo AOTConfiguration ;; esac; exit ;;
                -XX:AOTMode=create) creates=yes ;;
                -XX:ArchiveClassesAtExit=*) creates=yes cache=${word#*=} ;;
                -XX:AOTCache=* | -XX:SharedArchiveFile=*) cache=${word#*=} ;;
              esac
            done
            if [ "$creates" ]; then echo made | tee -a "$HOME/made" >"$cache"; else echo "${cache:-no cache}"; fi
            """;

    private static final String MAVEN = """
            #!/bin/sh
            printf '\\033[0m%s\\033[0m' "$MISTAKE"
            [ -z "$MISTAKE" ] && touch service/target/gisel.jar
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void layOut() throws IOException {
        Files.writeString(Installation.in(folder.resolve("with spaces")).jar(), "");
        Files.writeString(folder.resolve("java"), JAVA);
        Files.writeString(folder.resolve("mvn"), MAVEN);
    }

    private Outcome shell(String script) {
        return Outcome.of(List.of("bash", "-c", """
                chmod 755 . java mvn; mkdir -p home {old,new}/bin; cp java old/bin; cp java new/bin
                export HOME=$PWD/home JAVA_HOME=$PWD/old PATH=$PWD:$PATH XDG_CACHE_HOME= GISEL_JAVA_OPTS=
                gisel=$PWD/'with spaces/bin/gisel' jar='with spaces/lib/gisel.jar'
                checkout() {
                  mkdir -p my\\ clone/{examples,service/target,gmir/src/main/java}; cd my\\ clone; cp "$gisel" .
                  touch pom.xml gmir/pom.xml gmir/src/main/java/A.java; find . -exec touch -t 200101010000 {} +
                }
                """ + script), folder, "");
    }

    @Test
    void eachJvmGetsItsBestCacheOnce() {
        Outcome run = shell("for jvm in old new old new; do JAVA_HOME=$PWD/$jvm \"$gisel\"; done");

        assertThat(run.stdout().lines().map(line -> line.substring(line.lastIndexOf('/'))))
                .containsExactly("/gisel.jsa", "/gisel.aot", "/gisel.jsa", "/gisel.aot");
        assertThat(folder.resolve("home/made")).content().hasLineCount(2);
    }

    @Test
    void anotherJarOrAnUpgradedJvmGetsANewCache() {
        shell("\"$gisel\"; touch -t 200101010000 \"$jar\"; \"$gisel\"; touch -t 200101010000 old/bin/java; \"$gisel\"");

        assertThat(folder.resolve("home/made")).content().hasLineCount(3);
    }

    @Test
    void anEmptyArchiveBesideTheJarMeansNoCache() {
        assertThat(shell("touch \"${jar%.jar}.jsa\"; \"$gisel\"").stdout()).isEqualTo("no cache\n");
    }

    @Test
    void theCacheOfAnUnwritableInstallIsTheUsersOwn() {
        // Nothing is unwritable for root.
        Outcome run = shell("""
                chmod -R a+rX .; chmod a-w 'with spaces/lib'
                if ((EUID == 0)); then chown 65534 home; as='setpriv --reuid=65534 --regid=65534 --clear-groups'; fi
                $as "$gisel"; chmod u+w 'with spaces/lib'
                """);

        assertThat(run.stdout() + run.stderr()).contains("/home/.cache/gisel/").endsWith("/gisel.jsa\n");
    }

    @Test
    void aJarOlderThanItsSourcesIsBuiltAgain() {
        Outcome run = shell("""
                checkout; java=gmir/src/main/java
                after() { touch -t 200201010000 service/target/gisel.jar; eval "$1"; for _ in 1 2; do ./gisel 2>&1; done | grep -c building; }
                after :
                after 'touch -t 200301010000 $java/A.java'
                after 'touch -t 209901010000 $java/A.java'
                after 'rm $java/A.java'
                after 'touch -t 200101010000 $java; touch gmir/pom.xml'
                """);

        assertThat(run.stdout().lines()).containsExactly("0", "1", "0", "1", "1");
    }

    @Test
    void aBuildPrintsNoEscapeCodes() {
        Outcome run = shell("checkout; MISTAKE='a mistake' ./gisel; echo $?; ./gisel");

        assertThat(run.stdout()).startsWith("1\n").endsWith("gisel.jsa\n");
        assertThat(run.stderr())
                .contains("a mistake\ngisel: error: the build failed")
                .doesNotContain("[0m");
    }
}
