package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.ConstantBus;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.ArrayList;
import java.util.List;

/** Any logic on up to three values, as one instruction that takes the truth table. */
final class TruthTables implements Family {
    private static final int[] COLUMNS = {0xF0, 0xCC, 0xAA};
    private static final int ALL_ROWS = 0xFF;
    /** Bounds the search, so that long chains take linear time. */
    private static final int MAX_OPERATIONS = 32;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if ((opcode == G_AND || opcode == G_OR || opcode == G_XOR) && gpu.has("bitop3-insts")) {
            rows.row("truth-table").result(VGPR, S32, S16).match(root -> match(root, gpu));
        }
    }

    /** An expression that grows from the root for as long as it has at most three inputs. */
    private static final class Expression {
        final List<Reg> inputs = new ArrayList<>(COLUMNS.length);
        int operations;

        /**
         * Takes the operation into the expression. Its first new operand takes over its result's place. Returns -1 if it does not
         * fit, else the table by the places that the operands had on the way, which is LLVM's: wrong if one of them moved on.
         */
        int absorb(Reg result) {
            Instr def = result.def();
            if (def == null || !isLogic(def) || operations >= MAX_OPERATIONS) {
                return -1;
            }
            List<Reg> before = List.copyOf(inputs);
            int left = admit(operand(def, 1), result);
            int right = left < 0 ? -1 : admit(operand(def, 2), result);
            if (right < 0) {
                inputs.clear();
                inputs.addAll(before);
                return -1;
            }
            operations++;
            int ofLeft = absorb(operand(def, 1));
            int ofRight = absorb(operand(def, 2));
            return combine(def, ofLeft < 0 ? left : ofLeft, ofRight < 0 ? right : ofRight);
        }

        /** Returns the operand's column, or -1 if there is no place for it. */
        private int admit(Reg operand, Reg parent) {
            if (Constants.is(operand, 0) || Constants.is(operand, -1)) {
                return Constants.is(operand, 0) ? 0 : ALL_ROWS;
            }
            for (int index = 0; index < inputs.size(); index++) {
                if (inputs.get(index) == operand || inputs.get(index) == parent) {
                    inputs.set(index, operand);
                    return COLUMNS[index];
                }
            }
            if (inputs.size() < COLUMNS.length) {
                inputs.add(operand);
                return COLUMNS[inputs.size() - 1];
            }
            Instr negation = operand.def(G_XOR);
            int negated =
                    negation != null && Constants.is(negation.reg(2), -1) ? inputs.indexOf(operand(negation, 1)) : -1;
            return negated < 0 ? -1 : COLUMNS[negated] ^ ALL_ROWS;
        }

        /** Returns the value's truth table over the inputs, or -1 if it depends on something else. */
        int table(Reg value, int[] budget) {
            int column = inputs.indexOf(value);
            if (column >= 0) {
                return COLUMNS[column];
            }
            if (Constants.is(value, 0) || Constants.is(value, -1)) {
                return Constants.is(value, 0) ? 0 : ALL_ROWS;
            }
            Instr def = value.def();
            if (def == null || !isLogic(def) || budget[0]-- < 0) {
                return -1;
            }
            int left = table(operand(def, 1), budget);
            int right = table(operand(def, 2), budget);
            return left < 0 || right < 0 ? -1 : combine(def, left, right);
        }
    }

    private static int combine(Instr logic, int left, int right) {
        return logic.is(G_AND) ? left & right : logic.is(G_OR) ? left | right : left ^ right;
    }

    private static boolean isLogic(Instr instr) {
        return instr.is(G_AND) || instr.is(G_OR) || instr.is(G_XOR);
    }

    private static Reg operand(Instr logic, int index) {
        return Values.throughCopies(logic.reg(index));
    }

    private static Match match(Instr root, Gpu gpu) {
        Expression expression = new Expression();
        int byPlaces = expression.absorb(root.reg(0));
        int exact = expression.table(root.reg(0), new int[] {4 * MAX_OPERATIONS});
        boolean isDword = root.type(0) == S32;
        boolean paysOff =
                expression.operations >= 4 || (expression.operations == 2 && isDword && !hasOwnInstruction(root));
        int table = !paysOff || expression.inputs.isEmpty()
                ? -1
                : exact == byPlaces || root.function().corrects(Correction.TRUTH_TABLE) ? exact : byPlaces;
        if (table < 0) {
            return Match.no("two, or at least four, logical operations on at most three values");
        }
        String name = isDword ? "V_BITOP3_B32" : gpu.has("gfx1250-insts") ? "V_BITOP3_B16_gfx1250" : "V_BITOP3_B16";
        return Match.yes(out -> {
            List<Reg> inputs = new ArrayList<>();
            int scalarsLeft = ConstantBus.limit(gpu);
            for (Reg input : expression.inputs) {
                boolean overflowsBus = Banks.of(input) == SGPR && scalarsLeft-- <= 0;
                inputs.add(overflowsBus ? out.copy(Classes.VGPR_32, input) : input);
            }
            Draft draft = out.plain(Op.code(gpu, name)).def(root.reg(0)).set("bitop3", table);
            for (int n = 0; n < COLUMNS.length; n++) {
                Source.plain(inputs.get(n < inputs.size() ? n : 0)).into(draft, n);
            }
            draft.emit();
        });
    }

    private static boolean hasOwnInstruction(Instr root) {
        for (Reg operand : root.sources()) {
            boolean isOrOfAnd = root.is(G_OR) && operand.def(G_AND) != null;
            if (isOrOfAnd || (!root.is(G_AND) && operand.def(root.opcode()) != null)) {
                return true;
            }
        }
        return false;
    }
}
