/**
 * Instruction selection. Blocks are walked in post-order and bottom-up, so an instruction is selected while its
 * sources are still generic; those that it folds are found dead later and dropped.
 *
 * <ul>
 *   <li>A family adds {@link Rows} for the one opcode or intrinsic that it is asked about, once for each processor.
 *   <li>Rows are tried in the order of their families, then as written. The first that matches is taken.
 *   <li>A {@link Row} is a name, conditions that can each be put in words, and then either {@code emit} or, when it
 *       must look further, {@code match}, which answers {@link Match#no} with a reason or {@link Match#yes}.
 *   <li>Matching changes nothing. Only the code given to {@code emit} or {@code yes} may, through its {@link Emitter}.
 *   <li>A {@link Draft} takes operands by name or in order. Immediates that are left out are 0; results are new and dead.
 *   <li>{@link Draft#emit()} gives each register the class that the opcode demands, through a copy if it must.
 *   <li>What was emitted is final, and the generic instruction is erased unless {@link Emitter#keepRoot()} was called.
 * </ul>
 */
package dev.gisel.selector.internal;
