package dev.gisel.semantics.internal.fuzz.amdgpu;

import static dev.gisel.semantics.internal.fuzz.draw.Sorts.I32;
import static dev.gisel.semantics.internal.fuzz.draw.Sorts.I64;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.semantics.internal.fuzz.draw.Drawn;
import dev.gisel.semantics.internal.fuzz.draw.Figure;
import dev.gisel.semantics.internal.fuzz.draw.Sketch;
import java.util.Map;
import java.util.Set;

/** Draws what involves the module, the stack or the hardware's state. */
final class SystemFigures {
    static final Map<String, Figure> ALL = Map.of(
            "G_GLOBAL_VALUE", SystemFigures::global,
            "G_DYN_STACKALLOC", SystemFigures::allocation,
            "G_STACKSAVE", SystemFigures::saveAndRestore,
            "G_STACKRESTORE", SystemFigures::saveAndRestore,
            "G_READ_REGISTER", sketch -> sketch.offer(sketch.obtain(I32, "G_READ_REGISTER", register(sketch))),
            "G_WRITE_REGISTER",
                    sketch -> sketch.perform("G_WRITE_REGISTER", register(sketch), sketch.ports.input(I32, true)),
            "G_GET_FPENV", sketch -> sketch.perform("G_SET_FPENV", sketch.obtain(I64, "G_GET_FPENV")));

    static final Set<String> UNJUDGED = Set.of(
            "G_DYN_STACKALLOC", "G_STACKSAVE", "G_STACKRESTORE", "G_READ_REGISTER", "G_WRITE_REGISTER", "G_GET_FPENV");

    private SystemFigures() {}

    private static void global(Sketch sketch) {
        int space = sketch.dice.among(AddressSpace.GLOBAL, AddressSpace.CONSTANT);
        boolean isOwn = sketch.dice.oneIn(2);
        String name = "@" + (isOwn ? "own" : "external") + space;
        sketch.declare(name + (isOwn ? " = internal" : " = external") + " addrspace(" + space + ") global i32"
                + (isOwn ? " 7" : ""));
        Drawn address = sketch.compute(sketch.pointerInto(space), "G_GLOBAL_VALUE", name);
        sketch.offer(sketch.obtain(
                I32,
                "G_LOAD",
                address,
                new Sketch.Suffix(":: (load (" + sketch.spell(I32) + "), addrspace " + space + ")")));
    }

    private static void allocation(Sketch sketch) {
        LLT pointer = sketch.pointerInto(AddressSpace.PRIVATE);
        sketch.offer(sketch.obtain(
                pointer, "G_DYN_STACKALLOC", sketch.operands.below(I32, 256), sketch.dice.among(1, 16, 64)));
    }

    private static void saveAndRestore(Sketch sketch) {
        sketch.perform("G_STACKRESTORE", sketch.obtain(sketch.pointerInto(AddressSpace.PRIVATE), "G_STACKSAVE"));
    }

    private static String register(Sketch sketch) {
        sketch.declare("!0 = !{!\"m0\"}");
        return "!0";
    }
}
