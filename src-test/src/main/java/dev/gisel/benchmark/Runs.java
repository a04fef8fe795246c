package dev.gisel.benchmark;

import dev.gisel.test.Outcome;
import dev.gisel.test.OwnDaemon;
import dev.gisel.test.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The ways to run a contest, whole process against whole process. */
final class Runs {
    private static final String VERSION_1 = "a98dda4";

    private Runs() {}

    private static List<String> launch(Path launcher, Contest contest) {
        return Workloads.command(contest.gisel(), launcher.toString());
    }

    /** Each run starts a JVM. The uncounted one fills the file cache, and lets the launcher make its own. */
    static Pairs cold(Contest contest, int pairs) throws IOException {
        return cold(contest, contest.llvm(), pairs);
    }

    static Pairs coldAgainstVersion1(Contest contest, int pairs) throws IOException {
        return cold(contest, launch(version1(), contest), pairs);
    }

    private static Pairs cold(Contest contest, List<String> other, int pairs) throws IOException {
        return Pairs.take(
                1,
                pairs,
                () -> Sample.take(launch(Project.launcher(), contest), contest.folder()),
                () -> Sample.take(other, contest.folder()));
    }

    /** Returns the launcher of a copy of that commit, which builds its jar when first run. */
    private static Path version1() throws IOException {
        Path folder = Files.createDirectories(Project.scratch("version-1"));
        Path archive = folder.resolve("sources.tar");
        if (!Files.exists(folder.resolve("gisel"))) {
            Outcome.of(List.of("git", "archive", "-o", archive.toString(), VERSION_1), Project.root(), "")
                    .orThrow();
            Outcome.of(List.of("tar", "-xf", archive.toString()), folder, "").orThrow();
        }
        return folder.resolve("gisel");
    }

    /** Through the launcher and a new daemon, whose peak memory counts as gisel's. */
    static Pairs throughDaemon(Contest contest, int uncounted, int pairs) throws IOException {
        try (OwnDaemon daemon = new OwnDaemon(Project.launcher())) {
            daemon.tell("start").orThrow();
            long pid = daemon.pid();
            List<String> command = launch(Project.launcher(), contest);
            Pairs measured = Pairs.take(
                    uncounted,
                    pairs,
                    () -> new Sample(
                            Sample.take(command, contest.folder(), daemon.environment())
                                    .seconds(),
                            Sample.peakOf(pid)),
                    () -> Sample.take(contest.llvm(), contest.folder()));
            if (daemon.commandsRun() != uncounted + pairs) {
                throw new IllegalStateException("not every run went through the daemon");
            }
            return measured;
        }
    }
}
