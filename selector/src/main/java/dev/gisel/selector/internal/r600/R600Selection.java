package dev.gisel.selector.internal.r600;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.r600.R600Gpu;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.gmir.internal.r600.R600Target;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.selector.internal.ClassRules;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.SelectorHost;
import dev.gisel.selector.internal.TargetSelection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** R600's share of selection: the rule files beside this class, and {@link Moves}. */
public final class R600Selection extends SelectorHost implements TargetSelection, R600Part {
    private @Nullable BuiltInRules files;

    private synchronized BuiltInRules files(Target target) {
        if (files == null) {
            files = new BuiltInRules(
                    R600Selection.class,
                    target,
                    "zero-counts.rules",
                    "conditions.rules",
                    "integers.rules",
                    "floats.rules",
                    "memory.rules");
        }
        return files;
    }

    @Override
    public void declare(PatternRows rows) {
        files(rows.subtarget().target())
                .rulesFor(Stage.SELECTOR, rows.opcode(), "")
                .forEach(rows::add);
        if (rows.opcode() instanceof Generic generic) {
            Moves.declare(generic, rows);
        }
    }

    @Override
    public List<RuleTree> builtInRules(Stage stage, Target target) {
        return files(target).all(stage);
    }

    @Override
    protected List<Subtarget> tellingProcessors(Target target) {
        return List.of(target.subtarget(architecture(), target.generations().get(0), ""));
    }

    @Override
    public boolean constructs(String name) {
        return LineWriter.hasModifiers(name);
    }

    @Override
    public void check(RuleTree rule, Target target) {
        PatternRule pattern = rule.pattern();
        for (MirLine line : pattern == null ? List.<MirLine>of() : pattern.replacement()) {
            String misfit = line.isSelected() ? LineWriter.misfit(line) : "";
            if (!misfit.isEmpty()) {
                throw line.place().error(misfit, "");
            }
        }
    }

    @Override
    public Sink sink(InstrWriter out) {
        return new LineWriter(out);
    }

    @Override
    public String lacking(MirLine line, Subtarget subtarget) {
        String name = LineWriter.nameOf(line);
        return name.matches(".*_(r600|r700|cm|cm24)") || (name.equals("FMA_eg") && !subtarget.has("fmaf")) ? name : "";
    }

    @Override
    public ClassRules classRules(Subtarget subtarget) {
        return new R600Classes();
    }

    /** Memory is written in aligned dwords, so the rules and their proofs take this alignment for granted. */
    @Override
    public void start(MachineFunction function) {
        R600Gpu.requireEvergreen(function.subtarget());
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                for (MemOperand access : instr.isGeneric() ? instr.memOperands() : List.<MemOperand>of()) {
                    if (access.align() < R600Target.neededAlignment(access)) {
                        throw new PassFailure(
                                instr,
                                "cannot select",
                                "the access is not aligned to its size or to a dword",
                                "the legalizer splits it");
                    }
                }
            }
        }
    }

    @Override
    public void finish(MachineFunction function) {
        // The heading lists even registers that are gone, and LLVM knows no bank of this target.
        for (Reg reg : function.regs()) {
            if (reg.regClass() == null) {
                reg.setRegClass(R600Classes.CHANNEL);
            }
        }
        // A rule makes all the results of an instruction, such as a carry that nothing reads.
        for (Block block : function.postOrder()) {
            List<Instr> instrs = block.instrs();
            for (int index = instrs.size() - 1; index >= 0; index--) {
                if (DeadCode.isDead(instrs.get(index))) {
                    instrs.get(index).erase();
                }
            }
        }
    }
}
