package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands do through the daemon what they do without it. */
class DaemonTest {
    private static final String MIR = """
            # RUN: llc -mcpu=gfx900 -run-pass=legalizer %s -o - | FileCheck %s
            # CHECK: G_CONSTANT i32 7
            name: f
            body: |
              bb.0:
                %x:_(s32) = COPY $vgpr0
                %y:_(s32) = G_CTPOP %x
                $vgpr0 = COPY %y
            """;
    private static final String RULES = """
            rule constant
              match %r:_(s32) = G_CTPOP %x(s32)
              into
                %r:_(s32) = G_CONSTANT i32 7
            """;
    private static final String LLC = "\"$0\" llc -mcpu=gfx900 -run-pass=legalizer ";

    /** Leaves a command in the background, waiting for input, with its output begun. Input comes from descriptor 3. */
    private static final String WAITING = """
            echo earlier >out.mir; mkfifo pipe
            env --default-signal=INT %s -o out.mir <pipe &
            exec 3>pipe
            until ls -A | grep -q '[.]tmp$' || ! kill -0 $!; do sleep 0.02; done
            """.formatted(LLC);

    private static OwnDaemon daemon;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        daemon = new OwnDaemon(Project.launcher());
        daemon.tell("start", "--warm-up=0").orThrow();
    }

    @AfterAll
    static void stop() throws IOException {
        daemon.close();
    }

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("the tests")).resolve("f.mir"), MIR);
        Files.writeString(folder.resolve("f.mir"), MIR);
        Files.writeString(folder.resolve("my.rules"), RULES);
    }

    private Outcome shell(Path launcher, Map<String, String> variables, String script) {
        return Outcome.of(List.of("bash", "-c", script, launcher.toString()), folder, "", variables);
    }

    private Outcome shell(String script) {
        return shell(Project.launcher(), daemon.environment(), script);
    }

    /** Leaves no JVM to fall back on. */
    private Outcome served(String script) {
        Map<String, String> variables = new HashMap<>(daemon.environment());
        variables.put("JAVA_HOME", folder.toString());
        return shell(Project.launcher(), variables, script);
    }

    @Test
    void printsWhatAProcessOfItsOwnPrints() throws IOException {
        Files.writeString(folder.resolve("jobs"), """
                llc -mcpu=gfx900 --rules my.rules f.mir
                llc -mcpu=gfx900 missing.mir
                llc -mcpu=gfx900 'the tests'
                llc -mcpu=gfx900 f.mir -o no/folder.mir
                llc --rules ./missing.rules f.mir
                llc --no-such-flag
                check --rules my.rules 'the tests' ./f.mir
                check 'the tests/../f.mir'
                check missing
                filecheck --input-file=my.rules f.mir
                explain -mcpu=gfx900 f.mir
                validate -mcpu=gfx900 --inputs 2 --rules my.rules f.mir
                """);

        Outcome alone = shell(Project.launcher(), Map.of(), "\"$0\" batch jobs");
        Outcome served = served("\"$0\" batch jobs");

        assertThat(served.stderr()).isEqualTo(alone.stderr()).contains("error: missing.mir: no such file");
        assertThat(served.stdout()).isEqualTo(alone.stdout()).contains("PASS the tests/f.mir", "job 12 exit 1");
    }

    @Test
    void sixteenClientsAtOnceHaveTheirOwnFoldersAndRules() throws IOException {
        served("""
                for n in {100..115}; do
                  mkdir $n; sed "s/name: f/name: f$n/" f.mir >$n/f.mir; sed "s/ 7/ $n/" my.rules >$n/my.rules
                done
                for n in {100..115}; do
                  (cd $n; %1$s --rules my.rules f.mir -o out.mir && %1$s --rules my.rules <f.mir >piped.mir) &
                done
                wait
                """.formatted(LLC));

        for (int client = 100; client < 116; client++) {
            assertThat(Files.readString(folder.resolve(client + "/out.mir")))
                    .contains(" f" + client, "G_CONSTANT i32 " + client)
                    .isEqualTo(Files.readString(folder.resolve(client + "/piped.mir")));
        }
    }

    @Test
    void readsAnEditedRuleFileAnew() {
        String run = LLC + "--rules my.rules f.mir;";

        assertThat(served(run + "sed -i s/7/9/ my.rules;" + run).stdout()).containsSubsequence("i32 7", "i32 9");
    }

    @Test
    void hasTheClientsEnvironmentAndStatus() {
        assertThat(served("""
                echo 'MINE: found' >checks
                echo found | FILECHECK_OPTS=--check-prefix=MINE "$0" filecheck checks; echo $?
                echo other | FILECHECK_OPTS=--check-prefix=MINE "$0" filecheck checks; echo $?
                echo found | "$0" filecheck checks; echo $?
                """).stdout()).isEqualTo("0\n1\n2\n");
    }

    @Test
    void readsNoInputThatTheCommandDoesNotAskFor() {
        assertThat(served("echo kept | (" + LLC + "f.mir -o /dev/null && cat)").stdout())
                .isEqualTo("kept\n");
    }

    @Test
    void carriesLongStreamsWhole() {
        Outcome run =
                served("for n in {1..6000}; do echo \"---\nname: f$n\nbody: |\n  bb.0:\n    S_NOP $n\"; done >long.mir;"
                        + LLC + "long.mir -o out.mir; cat long.mir | " + LLC + "| cmp - out.mir && wc -c <out.mir");

        assertThat(Long.parseLong(run.orThrow().stdout().strip())).isGreaterThan(1 << 18);
    }

    @Test
    void failsOnAFullDisk() {
        Outcome run = served(LLC + "f.mir >/dev/full");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.stderr()).isEqualTo("gisel: error: No space left on device\n");
    }

    @Test
    void anInterruptLeavesTheEarlierFile() {
        Outcome run = served(
                WAITING + "kill -INT $!; wait $!; echo $?; while ls -A | grep -q '[.]tmp$'; do sleep 0.02; done");

        assertThat(run.stdout() + run.stderr()).isEqualTo("130\n");
        assertThat(folder.resolve("out.mir")).hasContent("earlier");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                LLC + "<(cat f.mir)",
                "ln -s /dev/stdout link; " + LLC + "f.mir -o link",
                LLC + "--plugin my.jar f.mir",
                "echo 'define void @f() {' >f.ll; \"$0\" explain f.ll",
                "echo 'compile f.ll' >jobs; \"$0\" batch jobs",
                "umask 0137; " + LLC + "f.mir -o out.mir",
                "ulimit -f 1; " + LLC + "f.mir -o out.mir",
                "GISEL_JAVA_OPTS=-Xmx99m " + LLC + "f.mir",
                "cp f.mir $'\\303\\251'; LC_ALL=C " + LLC + "$'\\303\\251'",
                "GISEL_DAEMON=off " + LLC + "f.mir"
            })
    void leavesToAProcessOfItsOwnWhatWouldDiffer(String script) {
        assertThat(served(script).stderr()).contains("install Java");
    }

    @Test
    void whatItLeavesHasTheFolderAndTheInput() {
        assertThat(shell("cat f.mir | " + LLC + "--rules my.rules /dev/stdin")
                        .orThrow()
                        .stdout())
                .contains("i32 7");
    }

    /** The client pings while it waits, which is no answer to what the daemon asks later. */
    @Test
    void aSlowDaemonGetsTheWholeInput() {
        String script = "kill -STOP PID; (sleep 2.5; kill -CONT PID) & " + LLC + "<f.mir; wait";

        assertThat(shell(script.replace("PID", "" + daemon.pid())).stdout()).contains("G_CTPOP");
    }

    @Test
    void aStalledDaemonIsPassedByAndADeadOneIsReported() throws IOException {
        try (OwnDaemon doomed = new OwnDaemon(Project.launcher())) {
            doomed.tell("start", "--warm-up=0").orThrow();
            String script = WAITING + "kill -STOP PID; " + LLC
                    + "f.mir -o stalled.mir; kill -KILL PID; wait $!; echo $?;" + LLC + "f.mir -o dead.mir";

            Outcome run = shell(Project.launcher(), doomed.environment(), script.replace("PID", "" + doomed.pid()));

            assertThat(run.stdout()).isEqualTo("1\n");
            assertThat(run.stderr()).startsWith("gisel: error: the daemon has ended");
            assertThat(folder.resolve("out.mir")).hasContent("earlier");
            assertThat(folder.resolve("stalled.mir"))
                    .isNotEmptyFile()
                    .hasSameTextualContentAs(folder.resolve("dead.mir"));
        }
    }

    @Test
    void stopLetsARunningCommandFinish() throws IOException {
        try (OwnDaemon other = new OwnDaemon(Project.launcher())) {
            other.tell("start", "--warm-up=0").orThrow();

            shell(
                            Project.launcher(),
                            other.environment(),
                            WAITING + "\"$0\" daemon stop; cat f.mir >&3; exec 3>&-; wait $!")
                    .orThrow();

            assertThat(folder.resolve("out.mir")).content().contains("G_CTPOP");
            assertThat(other.tell("status").status()).isEqualTo(1);
        }
    }

    @Test
    void aDaemonOfAnOlderJarRunsNothing() throws IOException {
        Installation installed = Installation.in(folder.resolve("with spaces"));
        Files.copy(Project.root().resolve("service/target/gisel.jar"), installed.jar());
        try (OwnDaemon stale = new OwnDaemon(installed.launcher())) {
            stale.tell("start", "--warm-up=0").orThrow();

            Outcome run = shell(installed.launcher(), stale.environment(), """
                    export JAVA_HOME=$PWD
                    "$0" --version; touch -t 200101010000 'with spaces/lib/gisel.jar'; "$0" --version
                    """);

            assertThat(run.stdout()).hasLineCount(1);
            assertThat(run.stderr()).contains("install Java");
        }
    }

    @Test
    void inACheckoutItRunsNothingOnceASourceIsEdited() throws IOException {
        shell("""
                mkdir -p service/{target,src/{main,dist}}; touch -t 200101010000 {.,service}/pom.xml service/src/main{/A.java,}
                cp "$0" .; for file in service/{target/gisel.jar,src/dist/daemon-client.pl}; do cp "${0%/*}/$file" $file; done
                touch -t 200201010000 service/target/gisel.jar
                """).orThrow();
        try (OwnDaemon stale = new OwnDaemon(folder.resolve("gisel"))) {
            stale.tell("start", "--warm-up=0").orThrow();

            Outcome run = shell(folder.resolve("gisel"), stale.environment(), """
                    export JAVA_HOME=$PWD
                    "$0" --version; touch service/src/main/A.java; "$0" --version; touch -t 200101010000 service/src/main/A.java
                    """);

            assertThat(run.stdout()).hasLineCount(1);
            assertThat(run.stderr()).contains("install Java");
        }
    }

    @Test
    void endsWhenIdle() throws IOException {
        try (OwnDaemon idle = new OwnDaemon(Project.launcher())) {
            idle.tell("start", "--warm-up=0", "--idle=1").orThrow();

            shell(
                    Project.launcher(),
                    idle.environment(),
                    "while find \"$XDG_CACHE_HOME\" -type s | grep -q .; do sleep 0.1; done");

            assertThat(idle.tell("status").status()).isEqualTo(1);
        }
    }
}
