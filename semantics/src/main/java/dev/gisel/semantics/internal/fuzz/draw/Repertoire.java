package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a function for one processor may hold, and how it is written. Safe for many threads. */
public interface Repertoire {
    /** An address space, and whether it takes stores and atomic operations. */
    record Space(int number, boolean isWritable, boolean hasAtomics) {}

    /**
     * The operations that turn lanes off and on, each as its opcode and first operand.
     *
     * @param mask the type of a set of lanes
     * @param enter takes a condition; gives whether to enter, and the lanes that wait
     * @param swap takes those; gives whether to enter the other side, and the lanes that wait then
     * @param leave takes a condition, and the lanes that have left a loop; gives those that have now
     * @param repeat takes those; gives whether all have
     * @param join takes lanes that wait, and turns them on
     */
    record Divergence(LLT mask, String enter, String swap, String leave, String repeat, String join) {}

    /** Returns lines of the function's heading, such as its floating-point mode. */
    String heading(Dice dice);

    /** Whether a value of this type can be copied from and to registers as it is. */
    boolean holds(LLT type);

    /** Returns so many registers, from the one of a number on. The numbers of each value start at a multiple of four. */
    String input(boolean isUniform, int first, int dwords);

    String output(int first, int dwords);

    /** Returns the last instruction, after which these registers matter. */
    String ending(List<String> outputs);

    /** Whether the values on a bank are the same in all lanes. */
    boolean isUniform(Bank bank);

    /** Returns the address spaces that may be accessed, the likelier ones several times. */
    List<Space> spaces();

    /** Returns null if a function must be one block. */
    @Nullable
    Divergence divergence();

    /** Whether the passes must take an opcode or intrinsic whose registers have these types, results first. */
    boolean admits(String name, List<LLT> types);

    /** Returns the target's own rows, as {@link Operations} reads them. */
    default String operations() {
        return "";
    }

    /** Returns what no row can say, by the opcode or intrinsic that it is about. */
    default Map<String, Figure> figures() {
        return Map.of();
    }

    /** Returns the names of those figures that the interpreter gives no verdict on. */
    default Set<String> unjudged() {
        return Set.of();
    }

    /** Returns words that may stand in a plain load's memory operand if the function stores nothing. */
    default List<String> readOnlyMarks() {
        return List.of();
    }
}
