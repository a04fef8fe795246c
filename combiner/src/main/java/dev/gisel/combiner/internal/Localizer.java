package dev.gisel.combiner.internal;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * The translator puts all constants in the entry block, where they would hold registers for the whole function. This pass
 * repeats each in the blocks that read it, right before its first reader.
 */
public final class Localizer implements Pass {
    private static final NamedRule REPEAT = NamedRule.of("repeat-constant-where-it-is-read");
    private static final NamedRule SINK = NamedRule.of("sink-constant-to-its-reader");

    /** A phi that takes a value over more edges than this shares the one definition. */
    private static final int MOST_EDGES = 2;

    @Override
    public void run(MachineFunction function, PassContext context) {
        List<Instr> local = new ArrayList<>();
        // From the bottom, so that a repeated cast is among the readers of its constant.
        for (Instr instr = function.entry().last(); instr != null; instr = instr.previous()) {
            context.pollCancellation();
            if (isCheapToRepeat(instr)) {
                spread(instr, local, context);
            }
        }
        for (Instr instr : local) {
            sink(instr, context);
        }
    }

    private static boolean isCheapToRepeat(Instr instr) {
        return switch (instr.generic()) {
            case G_CONSTANT, G_FCONSTANT, G_FRAME_INDEX, G_GLOBAL_VALUE, G_INTTOPTR -> true;
            default -> false;
        };
    }

    /** Gives each block that reads the value a definition of its own, and adds those to the list. */
    private static void spread(Instr def, List<Instr> local, PassContext context) {
        List<Operand> uses = def.reg(0).uses();
        IntIntHashMap edges = new IntIntHashMap();
        for (Operand use : uses) {
            if (use.instr().isPhi()) {
                edges.addToValue(use.instr().id(), 1);
            }
        }
        Map<Block, Instr> definitions = new HashMap<>();
        for (Operand use : uses) {
            Instr reader = use.instr();
            Block block = reader.isPhi() ? reader.operand(use.index() + 1).block() : reader.block();
            if (block != def.block() && edges.get(reader.id()) > MOST_EDGES) {
                continue;
            }
            Instr own = definitions.get(block);
            if (own == null) {
                own = block == def.block() ? def : repeat(def, block, context);
                definitions.put(block, own);
                local.add(own);
            }
            if (own != def) {
                use.setReg(own.reg(0));
                reader.changed();
            }
        }
    }

    private static Instr repeat(Instr def, Block block, PassContext context) {
        context.trace().step(REPEAT, def);
        MachineFunction function = def.function();
        Instr copy = function.newInstr(def.opcode(), def.origin())
                .setFlags(def.flags())
                .addDef(function.newReg(def.reg(0)))
                .add(def.operand(1).copy());
        copy.setDebugLocation(def.debugLocation());
        block.insert(copy, block.firstNonPhi());
        return copy;
    }

    private static void sink(Instr def, PassContext context) {
        Reg value = def.reg(0);
        Instr first = null;
        boolean isShared = false;
        for (Operand use = value.firstUse(); use != null; use = use.nextOfRegister()) {
            Instr reader = use.instr();
            if (!reader.isPhi() && !reader.isDebug()) {
                isShared |= first != null && first != reader;
                first = first == null || reader.isBefore(first) ? reader : first;
            }
        }
        Instr place = first == null ? def.block().firstTerminator() : first;
        if (def.next() != place) {
            context.trace().step(SINK, def);
            def.block().move(def, place);
            def.changed();
        }
        if (first != null && !isShared && def.debugLocation().isEmpty()) {
            def.setDebugLocation(first.debugLocation());
        }
    }
}
