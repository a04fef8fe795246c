package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.module.Frame;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.semantics.internal.value.Undecided;
import java.util.ArrayList;
import java.util.List;

/** Where the objects of one call lie in private memory. Those that a pass adds come last, so the others stay in place. */
public final class StackFrame {
    private static final long FIRST_ARGUMENTS = 0x100;
    private static final long FIRST_OBJECTS = 0x1000;
    private static final int ALIGN = 16;

    private final MachineFunction function;
    private final long arguments;
    private final int depth;
    private final List<Long> addresses = new ArrayList<>();
    private final long end;

    StackFrame(MachineFunction function) {
        this(function, FIRST_ARGUMENTS, FIRST_OBJECTS, 0);
    }

    private StackFrame(MachineFunction function, long arguments, long start, int depth) {
        this.function = function;
        this.arguments = arguments;
        this.depth = depth;
        long next = start;
        for (Yaml object : function.fields().get("stack").items()) {
            long align = Math.max(1, object.get("alignment").number(1));
            next = (next + align - 1) / align * align;
            addresses.add(next);
            next += object.get("size").number(0);
        }
        end = next;
    }

    /** Returns the frame of a callee whose arguments on the stack lie at an address. */
    StackFrame ofCallee(MachineFunction callee, long passed) {
        long start = top();
        for (Yaml object : callee.fields().get("fixedStack").items()) {
            start = Math.max(
                    start,
                    passed + object.get("offset").number(0) + object.get("size").number(0));
        }
        return new StackFrame(callee, passed, start, depth + 1);
    }

    /** Takes a reference such as {@code %stack.0}. */
    public long addressOf(String reference) {
        Yaml object = Frame.of(function).object(reference);
        if (object.isAbsent()) {
            throw Undecided.notModelled("the undeclared " + reference);
        }
        return reference.startsWith("%fixed")
                ? arguments + object.get("offset").number(0)
                : addresses.get(Integer.parseInt(reference.split("\\.", -1)[1]));
    }

    /** Returns where the arguments that came on the stack start. */
    public long arguments() {
        return arguments;
    }

    /** Returns the address after the last object. */
    public long end() {
        return end;
    }

    /** Returns the first aligned address that is free. */
    public long top() {
        return (end + ALIGN - 1) / ALIGN * ALIGN;
    }

    public int depth() {
        return depth;
    }
}
