package dev.gisel.combiner.internal.generic;

import dev.gisel.rewrite.internal.match.Planner;
import java.util.Map;

/** The Java rewrites that the generic rule files call, by name. */
public final class Rewrites {
    public static final Map<String, Planner> ALL = Map.ofEntries(
            named("pick-element", Vectors::pickElement),
            named("list-inserted-elements", Vectors::listInsertedElements),
            named("list-concatenated-elements", Vectors::listConcatenatedElements),
            named("truncate-each-element", Vectors::truncateEachElement),
            named("truncate-whole-vector", Vectors::truncateWholeVector),
            named("undefine-vector", Vectors::undefineVector),
            named("concatenate-shuffled-parts", Shuffles::concatenateParts),
            named("concatenate-shuffled-sources", Shuffles::concatenateSources),
            named("pad-whole-vector", Vectors::padWholeVector),
            named("drop-shuffled-source", Shuffles::dropSource),
            named("list-shuffled-elements", Shuffles::listElements),
            named("take-known-parts", Merges::takeKnownParts),
            named("truncate-to-low-part", Merges::truncateToLowPart),
            named("split-zero-extension", Merges::splitZeroExtension),
            named("take-split-value", Merges::takeSplitValue),
            named("extend-listed-parts", Merges::extendListedParts),
            named("freeze-operand", Freezes::freezeOperand),
            named("extend-load", ExtendedLoads::extend),
            named("load-low-bits", Loads::loadLowBits),
            named("load-element", Loads::loadElement),
            named("load-whole", Loads::loadWhole),
            named("invert-branch", Flow::invertBranch),
            named("extend-before-phi", Flow::extendBeforePhi),
            named("invert-comparisons", Comparisons::invert),
            named("join-comparisons", Comparisons::join),
            named("compare-constants", Constants::compare),
            named("fold-integers", Constants::foldIntegers),
            named("fold-integer", Constants::foldInteger),
            named("fold-floats", Constants::foldFloats),
            named("multiply-out-power", Constants::multiplyOutPower),
            named("divide-once", Divisions::divideOnce),
            named("divide-by-multiplying", Divisions::divideByMultiplying));

    private Rewrites() {}

    private static Map.Entry<String, Planner> named(String name, Planner planner) {
        return Map.entry(name, planner);
    }
}
