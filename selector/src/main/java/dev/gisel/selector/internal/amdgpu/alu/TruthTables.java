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
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.Rows;
import dev.gisel.selector.internal.amdgpu.Classes;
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
    public void generic(Generic opcode, Rows rows, Gpu gpu) {
        if ((opcode == G_AND || opcode == G_OR || opcode == G_XOR) && gpu.has("bitop3-insts")) {
            rows.row("truth-table").result(VGPR, S32, S16).match(root -> match(root, gpu));
        }
    }

    /** An expression that grows from the root for as long as it has at most three inputs. */
    private static final class Expression {
        final List<Reg> inputs = new ArrayList<>(COLUMNS.length);
        int operations;

        /** Takes the operation into the expression. Its first new operand takes over its result's place. */
        void absorb(Reg result) {
            Instr def = result.def();
            if (def == null || !isLogic(def) || operations >= MAX_OPERATIONS) {
                return;
            }
            List<Reg> before = List.copyOf(inputs);
            if (!admit(operand(def, 1), result) || !admit(operand(def, 2), result)) {
                inputs.clear();
                inputs.addAll(before);
                return;
            }
            operations++;
            absorb(operand(def, 1));
            absorb(operand(def, 2));
        }

        private boolean admit(Reg operand, Reg parent) {
            if (Constants.is(operand, 0) || Constants.is(operand, -1)) {
                return true;
            }
            for (int index = 0; index < inputs.size(); index++) {
                if (inputs.get(index) == operand || inputs.get(index) == parent) {
                    inputs.set(index, operand);
                    return true;
                }
            }
            if (inputs.size() < COLUMNS.length) {
                return inputs.add(operand);
            }
            Instr negation = operand.def(G_XOR);
            return negation != null && Constants.is(negation.reg(2), -1) && inputs.contains(operand(negation, 1));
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
            return left < 0 || right < 0
                    ? -1
                    : def.is(G_AND) ? left & right : def.is(G_OR) ? left | right : left ^ right;
        }
    }

    private static boolean isLogic(Instr instr) {
        return instr.is(G_AND) || instr.is(G_OR) || instr.is(G_XOR);
    }

    private static Reg operand(Instr logic, int index) {
        return Values.throughCopies(logic.reg(index));
    }

    private static Match match(Instr root, Gpu gpu) {
        Expression expression = new Expression();
        expression.absorb(root.reg(0));
        int table = expression.table(root.reg(0), new int[] {4 * MAX_OPERATIONS});
        boolean isDword = root.type(0) == S32;
        boolean paysOff =
                expression.operations >= 4 || (expression.operations == 2 && isDword && !hasOwnInstruction(root));
        if (!paysOff || expression.inputs.isEmpty() || table < 0) {
            return Match.no("two, or at least four, logical operations on at most three values");
        }
        String name = isDword ? "V_BITOP3_B32" : gpu.has("gfx1250-insts") ? "V_BITOP3_B16_gfx1250" : "V_BITOP3_B16";
        return Match.yes(out -> {
            List<Reg> inputs = new ArrayList<>();
            int scalarsLeft = Op.constantBusLimit(gpu);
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
