package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * An instance of a rule that waits for its proof.
 *
 * @param subject the instructions and the types of their inputs, in words
 */
record Attempt(String subject, Function<Solving, Proof> prover) {
    static Attempt of(String subject, Claim claim) {
        return new Attempt(subject, solving -> Prover.prove(claim, solving));
    }

    static Map<String, LLT> inputsOf(Specimen specimen) {
        Map<String, LLT> types = new LinkedHashMap<>();
        specimen.inputs().forEach((name, reg) -> types.put(name, reg.type()));
        return types;
    }

    static String words(List<String> lines, Specimen specimen) {
        String inputs = inputsOf(specimen).entrySet().stream()
                .map(input -> input.getKey() + "(" + input.getValue() + ")")
                .collect(Collectors.joining(", "));
        return String.join("; ", lines) + (inputs.isEmpty() ? "" : " with " + inputs);
    }
}
