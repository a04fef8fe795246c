package dev.gisel.legalizer;

/** The rules of one GPU, while a {@link RulePlugin} declares its own. */
public interface Rules {
    /** Starts rules for opcodes such as {@code G_ADD}, or for intrinsics such as {@code llvm.amdgcn.wqm}. */
    RuleChain of(String... opcodesOrIntrinsics);

    /** Switches off the built-in rules of this name, or for {@code "all"} every one. */
    void disable(String name);

    /** Whether the GPU has a feature, by its name in {@code -mattr}. */
    boolean hasFeature(String name);
}
