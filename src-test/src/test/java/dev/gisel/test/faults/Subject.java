package dev.gisel.test.faults;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.test.Cli;
import dev.gisel.test.Llvm;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A module before and after selection, and a way to tell without the validator whether another form gives other results. */
abstract class Subject {
    static final String GPU = "-mcpu=gfx1100";

    final String generic;
    final String selected;

    Subject(String file) {
        generic = Llvm.llc(List.of("-global-isel", GPU, "-stop-before=legalizer", file, "-o", "-"))
                .orThrow()
                .stdout();
        selected = Cli.output("llc " + GPU, generic);
    }

    static Map<String, MachineFunction> read(String mir) {
        return FunctionsOf.text(mir, new LlcArguments(List.of(GPU)).settings());
    }

    /** Returns the names of the functions that take faults. */
    abstract List<String> names();

    /** Whether a run of this form of the selected module ends, and gives a result that the right one does not. */
    abstract boolean givesOtherResults(String faulty);

    /** Returns the document of a selected function. */
    String textOf(String name) {
        return Stream.of(selected.split("(?m)^(?=---)", -1))
                .filter(document -> document.lines().anyMatch(line -> line.matches("name: +" + name)))
                .findFirst()
                .orElseThrow();
    }
}
