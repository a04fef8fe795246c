package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.List;

/** The pass {@code instruction-select}. */
public final class InstructionSelect implements Pass {
    static final String CANNOT_SELECT = "cannot select";

    @Override
    public IrModule prepare(IrModule module, Target target) {
        return target.part(TargetSelection.class).declareSymbols(module);
    }

    /** The patterns of copies load the families, and those of a sum the reader of rules and the matcher's tables. */
    @Override
    public void preload(Subtarget subtarget) {
        PatternTable table = subtarget.table(PatternTable.class, PatternTable::new);
        table.patternsFor(Generic.COPY, null);
        for (Pattern pattern : table.patternsFor(Generic.G_ADD, null)) {
            if (pattern instanceof UnreadPattern unread) {
                unread.read();
                break;
            }
        }
    }

    @Override
    public void run(MachineFunction function, PassContext context) {
        PatternTable table = function.subtarget().table(PatternTable.class, PatternTable::new);
        List<Block> reached = function.postOrder();
        SelectionWalk walk = new SelectionWalk(function, table, context);
        table.target().start(function);
        function.addListener(walk);
        try {
            for (Block block : reached) {
                walk.select(block);
            }
        } finally {
            function.removeListener(walk);
        }
        Finishing.emptyUnreachedBlocks(function, reached, context.trace());
        Finishing.dropRedundantCopies(function, context.trace());
        Finishing.requireClasses(function);
        Finishing.noteCalls(function);
        table.target().finish(function);
        for (Reg reg : function.regs()) {
            reg.setType(LLT.NONE);
        }
        function.set(MachineFunction.Property.SELECTED);
    }
}
