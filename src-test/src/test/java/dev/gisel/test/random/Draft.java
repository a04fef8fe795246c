package dev.gisel.test.random;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.ir.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** The body of a function under construction, and the random choices that go into it. */
final class Draft {
    /** A uniform value that no other input overlaps. */
    static final String BRANCH_INPUT = "$sgpr64";

    private static final int INPUT_REGISTERS = 64;
    private static final int OUTPUT_REGISTERS = 224;
    private static final List<Integer> USUAL_WIDTHS = List.of(1, 8, 16, 16, 24, 32, 32, 48, 64, 64, 96, 128, 256);

    /** A virtual register. */
    record Value(String name, LLT type) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final Random random;
    private final boolean uniform;
    private final StringBuilder body = new StringBuilder();
    private final Set<String> liveIns = new TreeSet<>(List.of(BRANCH_INPUT));
    private int values;
    private int nextInput;
    private int nextOutput;

    /** With {@code uniform}, all inputs arrive in scalar registers, and otherwise most arrive in vector registers. */
    Draft(Random random, boolean uniform) {
        this.random = random;
        this.uniform = uniform;
    }

    String body() {
        return "    liveins: " + String.join(", ", liveIns) + "\n" + body;
    }

    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns 1 for a scalar in half the cases, and else a length from 2 to 33. */
    int count() {
        return oneIn(2) ? 1 : length();
    }

    int length() {
        return between(2, oneIn(5) ? 33 : 5);
    }

    /** Returns a type of so many elements with 1 to 300 bits each. Long vectors have smaller ones. */
    LLT integer(int count) {
        int widest = Math.min(300, 2112 / count);
        int width = oneIn(3) ? between(1, oneIn(2) ? 64 : widest) : pick(USUAL_WIDTHS);
        return LLT.vector(count, LLT.scalar(Math.min(width, widest)));
    }

    LLT floating(int count) {
        return LLT.vector(count, pick(List.of(S16, S32, S64)));
    }

    LLT pointer(int count) {
        return LLT.vector(count, AddressSpace.pointer(between(0, 6)));
    }

    LLT anyType(int count) {
        return oneIn(6) ? pointer(count) : integer(count);
    }

    void line(String text) {
        body.append(text.startsWith("bb.") ? "  " : "    ").append(text).append('\n');
    }

    List<Value> emit(List<LLT> types, String operation) {
        List<Value> results = new ArrayList<>();
        List<String> declarations = new ArrayList<>();
        for (LLT type : types) {
            Value result = new Value("%" + values++, type);
            results.add(result);
            declarations.add(result + ":_(" + type + ")");
        }
        line(String.join(", ", declarations) + " = " + operation);
        return results;
    }

    Value emit(LLT type, String operation) {
        return emit(List.of(type), operation).get(0);
    }

    static String list(List<?> operands) {
        return String.join(", ", operands.stream().map(Object::toString).toList());
    }

    /** Returns an input, or now and then an integer constant. */
    Value operand(LLT type) {
        if (type.element().isPointer() || !oneIn(8)) {
            return input(type);
        }
        int width = type.elementSize();
        Value constant = emit(type.element(), "G_CONSTANT " + Bits.of(width, between(-1, width)));
        return type.isVector()
                ? emit(type, "G_BUILD_VECTOR " + list(Collections.nCopies(type.count(), constant)))
                : constant;
    }

    Value input(LLT type) {
        if (fitsTuple(type)) {
            boolean scalar = uniform || oneIn(4);
            int dwords = type.size() / 32;
            int first = nextInput + dwords > INPUT_REGISTERS ? 0 : nextInput;
            nextInput = first + (dwords + 3) / 4 * 4;
            String source = tuple(scalar ? "sgpr" : "vgpr", first, dwords);
            liveIns.add(source);
            return emit(type, "COPY " + source);
        }
        if (fitsTuple(inDwords(type))) {
            return emit(type, "G_TRUNC " + input(inDwords(type)));
        }
        List<Value> elements = new ArrayList<>();
        for (int index = 0; index < type.count(); index++) {
            elements.add(input(type.element()));
        }
        return emit(type, "G_BUILD_VECTOR " + list(elements));
    }

    void output(Value value) {
        LLT type = value.type();
        if (fitsTuple(type)) {
            int dwords = type.size() / 32;
            int first = nextOutput + dwords > OUTPUT_REGISTERS ? 0 : nextOutput;
            nextOutput = first + (dwords + 1) / 2 * 2;
            line(tuple("vgpr", first, dwords) + " = COPY " + value);
        } else if (fitsTuple(inDwords(type))) {
            output(emit(inDwords(type), pick(List.of("G_ANYEXT ", "G_ZEXT ", "G_SEXT ")) + value));
        } else {
            emit(Collections.nCopies(type.count(), type.element()), "G_UNMERGE_VALUES " + value)
                    .forEach(this::output);
        }
    }

    private static LLT inDwords(LLT type) {
        return type.withElementSize((type.elementSize() + 31) / 32 * 32);
    }

    private static boolean fitsTuple(LLT type) {
        int size = type.size();
        return size % 32 == 0
                && (size <= 384 || size == 512 || size == 1024)
                && (!type.isVector() || List.of(16, 32, 64).contains(type.elementSize()));
    }

    private static String tuple(String file, int first, int dwords) {
        List<String> names = new ArrayList<>();
        for (int index = first; index < first + dwords; index++) {
            names.add(file + index);
        }
        return "$" + String.join("_", names);
    }
}
