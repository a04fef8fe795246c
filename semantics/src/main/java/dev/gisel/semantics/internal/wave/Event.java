package dev.gisel.semantics.internal.wave;

import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Value;
import java.util.List;
import java.util.stream.Collectors;

/** Something that a lane did outside the function, such as a call, with the values that it handed over. */
public record Event(String what, List<Value> operands) {
    @Override
    public String toString() {
        return what + operands.stream().map(Hex::of).collect(Collectors.joining(",", "(", ")"));
    }
}
