package dev.gisel.test.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.validate.Reference;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import dev.gisel.test.Llvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plants random faults in selected code, keeps those that are shown to change a result, and counts how many the validator finds
 * with its usual inputs. {@code -Dgisel.cases=N} plants N in the kernels and as many in ocml, and {@code -Dgisel.seed=N} others.
 */
class RandomFaultsTest {
    private static final int FAULTS = Integer.getInteger("gisel.cases", 4);
    private static final int FAULTS_IN_A_FUNCTION = 2;
    /** Few changes to a function that only calls another have an effect. */
    private static final int TRIES_A_FAULT = 3;

    private final Random random = new Random(Long.getLong("gisel.seed", 1));
    private final Mutations mutations = new Mutations(random);
    private final List<String> missed = new ArrayList<>();
    private final Set<String> seenRight = new HashSet<>();
    private int planted;
    private int harmless;

    @TempDir
    Path folder;

    /** Tries to plant one fault that changes a result, and to find it. */
    private void plant(Subject subject) {
        List<String> names = subject.names();
        for (int tried = 0; tried < TRIES_A_FAULT; tried++) {
            String name = names.get(random.nextInt(names.size()));
            String right = subject.textOf(name);
            Mutations.Fault fault = mutations.plant(right);
            String faulty = subject.selected.replace(right, fault.text());
            MachineFunction function;
            try {
                function = Subject.read(faulty).get(name);
            } catch (InputError malformed) {
                continue;
            }
            if (subject.givesOtherResults(faulty)) {
                planted++;
                Reference reference =
                        new Reference(Subject.read(subject.generic).get(name), Validator.USUAL_INPUTS, 1);
                Verdict verdict = reference.check(function, false);
                if (seenRight.add(name)) {
                    assertThat(reference.check(Subject.read(subject.selected).get(name), false))
                            .as(name + " without a fault")
                            .isInstanceOf(Verdict.Agrees.class);
                }
                String line = "%d %s: %s\n  - %s\n  + %s\n"
                        .formatted(
                                planted,
                                name,
                                verdict instanceof Verdict.Differs ? "found" : verdict,
                                fault.was(),
                                fault.now());
                System.out.print(line);
                if (!(verdict instanceof Verdict.Differs)) {
                    missed.add(line);
                }
                return;
            }
            harmless++;
        }
    }

    private void assertMostAreFound(String where) {
        String report = "%s: found %d of %d faults; %d more changes had no effect that was seen\n%s"
                .formatted(where, planted - missed.size(), planted, harmless, String.join("", missed));
        System.out.print(report);
        assertThat(missed.size()).as(report).isLessThanOrEqualTo(Math.max(1, planted / 20));
    }

    @Test
    void inTheKernels() {
        List<ExampleKernel> kernels =
                ExampleKernel.NAMES.stream().map(ExampleKernel::new).toList();
        while (planted < FAULTS) {
            plant(kernels.get(planted % kernels.size()));
        }
        assertMostAreFound("kernels");
    }

    @Test
    void inTheMathLibrary() throws IOException {
        String library = Llvm.mathLibrary();
        List<String> names = Llvm.run("llvm-nm-22", List.of("--defined-only", "-j", library), folder, "")
                .orThrow()
                .stdout()
                .lines()
                // No compiler has the native functions of doubles.
                .filter(name -> name.matches("__ocml_(?!native_\\w+_f64)\\w+"))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(names, random);
        for (int index = 0; planted < FAULTS; index++) {
            String name = names.get(index % names.size());
            List<String> extract =
                    List.of("--recursive", "--rglob=__ocmltbl.*", "--func=" + name, library, "-o", "f.bc");
            Llvm.run("llvm-extract-22", extract, folder, "").orThrow();
            MathFunction function =
                    new MathFunction(name, folder.resolve("f.bc").toString());
            for (int fault = 0; fault < FAULTS_IN_A_FUNCTION && planted < FAULTS; fault++) {
                plant(function);
            }
        }
        assertMostAreFound("ocml");
    }
}
