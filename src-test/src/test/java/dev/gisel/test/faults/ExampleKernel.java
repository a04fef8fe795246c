package dev.gisel.test.faults;

import dev.gisel.test.Cli;
import dev.gisel.test.Outcome;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** A kernel of {@code examples/kernels}. Its results are what a whole launch prints. */
final class ExampleKernel extends Subject {
    static final List<String> NAMES = List.of("reduce", "matmul", "histogram", "median");

    private final String launch;
    private final String printed;

    ExampleKernel(String name) {
        super("examples/kernels/" + name + ".ll");
        launch = "run --steps 20000 " + GPU
                + switch (name) {
                    case "reduce" -> " --grid 2 --block 128 --arg i32:" + numbers(256) + " --arg i32[2] --arg i32:200";
                    case "matmul" ->
                        " --grid 2,2 --arg f32:" + numbers(256) + " --arg f32[256]:" + numbers(255)
                                + " --arg f32[256] --arg i32:16";
                    case "histogram" ->
                        " --grid 2 --block 96 --arg i8:" + numbers(192) + " --arg u32[16] --arg i32:170";
                    default -> " --grid 2 --block 20 --arg i32:" + numbers(44) + " --arg i32[40]";
                };
        printed = Cli.output(launch, selected);
    }

    private static String numbers(int count) {
        return new Random(count)
                .ints(count, -128, 128)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(","));
    }

    @Override
    List<String> names() {
        return List.copyOf(read(selected).keySet());
    }

    @Override
    boolean givesOtherResults(String faulty) {
        Outcome outcome = Cli.run(launch, faulty);
        return outcome.status() == 0 && !outcome.stdout().equals(printed);
    }
}
