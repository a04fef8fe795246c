package dev.gisel.test.r600;

import dev.gisel.test.Cli;
import dev.gisel.test.Llvm;
import java.util.List;

/** Makes functions for R600, and runs commands on them. */
final class R600 {
    static final String FLAGS = " -mtriple=r600 -mcpu=cypress ";

    private R600() {}

    /** Semicolons part the lines too. The function starts with values in the first four temporaries. */
    static String function(String name, String body) {
        return "---\nname: " + name + "\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                + "    liveins: $t0_xyzw, $t1_xyzw, $t2_xyzw, $t3_xyzw\n"
                + body.replace("; ", "\n").indent(4) + "...\n";
    }

    static String selected(String mir) {
        return Cli.output("llc -verify-machineinstrs" + FLAGS, mir);
    }

    /** Has LLVM verify selected code and compile it. */
    static String assembly(String selected) {
        return Llvm.llc(
                        List.of(
                                "-mtriple=r600",
                                "-mcpu=cypress",
                                "-start-after=finalize-isel",
                                "-verify-machineinstrs",
                                "-x=mir"),
                        selected)
                .orThrow()
                .stdout();
    }

    /** Returns the last line of a validation in which every function must agree. */
    static String validated(String flags, String mir) {
        List<String> lines =
                Cli.output("validate " + flags + FLAGS + "-", mir).lines().toList();
        return lines.get(lines.size() - 1);
    }
}
