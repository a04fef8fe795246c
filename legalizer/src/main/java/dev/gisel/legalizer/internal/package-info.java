/**
 * The legalizer. Rules say what they want, and actions own how.
 *
 * <ul>
 *   <li>A <b>rule family</b> is a file in {@code amdgpu} with {@code static void define(RuleTable rules, Gpu gpu)} and
 *       a row in {@code AmdgpuRules}. It calls {@code rules.of(opcodes)} or {@code rules.ofIntrinsics(names)} and
 *       chains named rules (see {@code RuleList}); the first that holds decides. An intrinsic without rules is legal.
 *   <li>Rules are made of {@code Conditions}, {@code TypeChanges} and AMDGPU's {@code RegisterShapes}. For others use
 *       {@code Condition.of} and {@code TypeChange.of}, with words that {@code gisel rules} can print.
 *   <li>An <b>action family</b> is a file in {@code action} with {@code static void define(ActionTable actions)} and a
 *       row in {@code GenericActions}. {@code Lanewise} has fewer and more elements for all lane-wise opcodes.
 *   <li>An action gets a {@code Rewriter}: a builder that folds and reuses, set before the instruction. {@code Parts}
 *       splits and joins values; {@code TypeMath} has common types. The order of calls shows in the output.
 *   <li>An action ends with {@code instr.erase()}, or with {@code instr.changed()} to have the instruction looked at
 *       again. With neither it stays, as legal. What cannot be done is {@code throw new Refusal(reason)}.
 * </ul>
 */
package dev.gisel.legalizer.internal;
