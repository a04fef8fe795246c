package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The types that are tried where a rule admits too many. */
public final class SampleTypes {
    private static final int WIDEST = 64;
    private static final List<Integer> WIDE = List.of(65, 96, 256);
    private static final List<LLT> COMMONEST = List.of(LLT.S8, LLT.S16, LLT.S32, LLT.S64, LLT.V2S16);

    private final Target target;
    private final List<Integer> widths;
    private final boolean isForUsers;

    /** @param widths the only scalars to try, or none for the usual sample */
    public SampleTypes(Target target, List<Integer> widths) {
        this(target, widths, true);
    }

    private SampleTypes(Target target, List<Integer> widths, boolean isForUsers) {
        this.target = target;
        this.widths = widths;
        this.isForUsers = isForUsers;
    }

    /** Returns the smaller sample of the built-in rules that are trees. */
    public SampleTypes forBuiltInTrees() {
        return new SampleTypes(target, widths, false);
    }

    boolean isForUsers() {
        return isForUsers;
    }

    List<LLT> forBuiltIn() {
        if (!widths.isEmpty()) {
            return widths.stream().map(LLT::scalar).toList();
        }
        Stream<LLT> vectors = Stream.of(LLT.S8, LLT.S16, LLT.S32)
                .flatMap(element -> IntStream.rangeClosed(2, 4).mapToObj(count -> LLT.vector(count, element)));
        return Stream.concat(IntStream.rangeClosed(1, WIDEST).mapToObj(LLT::scalar), vectors)
                .toList();
    }

    /** Returns the types that each type variable takes. */
    List<LLT> swept() {
        List<LLT> types = new ArrayList<>(forBuiltIn());
        if (widths.isEmpty()) {
            types.addAll(List.of(LLT.S128, LLT.vector(2, LLT.S1), LLT.vector(2, LLT.S64)));
            WIDE.stream().filter(bits -> isForUsers).forEach(bits -> types.add(LLT.scalar(bits)));
            IntStream.of(0, 1, 3, 5).forEach(space -> types.add(LLT.pointer(space, target.pointerSize(space))));
        }
        return types;
    }

    /** Returns the types against which a rule's other types and its immediates are varied. */
    List<LLT> commonest() {
        return widths.isEmpty() ? COMMONEST : forBuiltIn().subList(0, 1);
    }

    /** Returns the sizes that those other types take. */
    List<Integer> otherSizes() {
        return widths.isEmpty() ? List.of(1, 8, 16, 32, 64) : widths;
    }

    /** Whether a shape is among the widths that were asked for. */
    boolean includes(Map<String, Object> shape) {
        List<LLT> types = shape.values().stream()
                .filter(LLT.class::isInstance)
                .map(LLT.class::cast)
                .toList();
        return widths.isEmpty()
                || types.isEmpty()
                || types.stream().anyMatch(type -> type.isScalar() && widths.contains(type.size()));
    }

    /** Names {@link #swept}. */
    public String words() {
        return widths.isEmpty()
                ? "scalars of 1 to " + (isForUsers ? "65, 96, 128 and 256" : "64 and 128")
                        + " bits, short vectors and pointers"
                : builtInWords();
    }

    /** Names the types of the built-in rules' instances. */
    public String builtInWords() {
        return widths.isEmpty()
                ? "scalars of 1 to 64 bits and short vectors"
                : widths.stream().map(String::valueOf).collect(Collectors.joining(", ", "scalars of ", " bits"));
    }
}
