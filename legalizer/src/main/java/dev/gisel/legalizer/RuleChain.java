package dev.gisel.legalizer;

import dev.gisel.gmir.LLT;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Named rules, tried in the order of the calls; the first whose condition holds decides. What a rule makes is legalized
 * in turn. An index says which of {@link Instruction#type} is meant.
 */
public interface RuleChain {
    /** Leaves the instruction as it is. */
    RuleChain legalIf(String name, Predicate<Instruction> condition);

    /** Fails on the instruction, with a reason for the user. */
    RuleChain unsupportedIf(String name, Predicate<Instruction> condition, String reason);

    /** Does what the rewrite does with the {@link Emitter}. */
    RuleChain customIf(String name, Predicate<Instruction> condition, BiConsumer<Instruction, Emitter> rewrite);

    /** Leaves the instruction as it is if its type 0 is one of these. */
    default RuleChain legalFor(String name, LLT... types) {
        List<LLT> legal = List.of(types);
        return legalIf(name, instr -> legal.contains(instr.type(0)));
    }

    /** Expresses the instruction by simpler ones. */
    default RuleChain lowerIf(String name, Predicate<Instruction> condition) {
        return customIf(name, condition, (instr, emitter) -> emitter.lower());
    }

    /** Widens a smaller scalar to the least type, and narrows a larger one to the greatest. */
    default RuleChain clampScalar(String name, int index, LLT least, LLT greatest) {
        return customIf(
                name,
                instr -> instr.type(index).isScalar()
                        && (instr.type(index).size() < least.size()
                                || instr.type(index).size() > greatest.size()),
                (instr, emitter) -> {
                    if (instr.type(index).size() < least.size()) {
                        emitter.widen(index, least);
                    } else {
                        emitter.narrow(index, greatest);
                    }
                });
    }

    /** Does the operation on each element of a vector by itself. */
    default RuleChain scalarize(String name, int index) {
        return customIf(
                name,
                instr -> instr.type(index).isVector(),
                (instr, emitter) ->
                        emitter.fewerElements(index, instr.type(index).element()));
    }
}
