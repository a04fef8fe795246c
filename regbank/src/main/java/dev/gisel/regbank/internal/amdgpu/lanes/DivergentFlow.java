package dev.gisel.regbank.internal.amdgpu.lanes;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.analysis.Cycle;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What divergent branches mean to {@code regbankselect}, which otherwise goes by an instruction's sources alone. A scalar
 * register has room for neither the values that meet at a join nor those with which lanes leave a loop.
 */
public final class DivergentFlow {
    private static final NamedRule KEEP = NamedRule.of("keep-value-of-leaving-lanes");
    private static final Set<String> DIVERGENT_BRANCHES = Set.of("SI_IF", "SI_ELSE", "SI_LOOP");

    private final Set<Instr> joiningPhis = new HashSet<>();
    private final Map<Instr, List<Uniformity.LateUse>> lateReads = new HashMap<>();
    private final Map<Instr, Cycle> keepingCopies = new HashMap<>();
    private final Map<Reg, Reg> kept = new HashMap<>();

    private DivergentFlow() {}

    public static DivergentFlow of(MachineFunction function) {
        return function.attachment(DivergentFlow.class, unused -> new DivergentFlow());
    }

    /** Must come before any bank is assigned, because the analysis believes the banks that it finds. */
    public void start(MachineFunction function, PassContext context) {
        joiningPhis.clear();
        lateReads.clear();
        keepingCopies.clear();
        kept.clear();
        if (!hasDivergentBranch(function)) {
            return;
        }
        Uniformity uniformity = new Uniformity(function);
        if (DivergenceLowering.catchUp(function, uniformity, context)) {
            uniformity = new Uniformity(function);
        }
        WaveMasks masks = new WaveMasks(function);
        for (Block block : function.blocks()) {
            for (Instr phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                if (differsByLane(phi, uniformity) && !masks.steersControlFlow(phi.reg(0))) {
                    joiningPhis.add(phi);
                }
            }
        }
        for (Uniformity.LateUse use : uniformity.readsAfterCycles()) {
            Reg reg = use.reg();
            if (reg.type().isValid() && !masks.steersControlFlow(reg) && takesVectors(use.user())) {
                lateReads
                        .computeIfAbsent(use.user(), unused -> new ArrayList<>(1))
                        .add(use);
                Instr copy = reg.def(COPY);
                if (copy != null && LateUses.isForActiveLanes(copy)) {
                    keepingCopies.merge(copy, use.cycle(), (one, other) -> one.contains(other) ? one : other);
                }
            }
        }
    }

    /** A phi that counts as divergent has kept its undefined side, though its value may turn out to be scalar. */
    private static boolean differsByLane(Instr phi, Uniformity uniformity) {
        return uniformity.choosesByLane(phi)
                || (uniformity.joinsLanes(phi.block())
                        && uniformity.isDivergent(phi.reg(0))
                        && UndefinedSides.losesValue(phi, uniformity.dominators()));
    }

    private static boolean hasDivergentBranch(MachineFunction function) {
        for (Block block : function.blocks()) {
            Instr branch = block.firstTerminator();
            if (branch != null && DIVERGENT_BRANCHES.contains(branch.opcode().name())) {
                return true;
            }
        }
        return false;
    }

    /** A program that asks for a scalar result promises that the lanes agree. */
    private static boolean takesVectors(Instr user) {
        boolean isScalar =
                user.defCount() > 0 && Banks.of(user.reg(0)) == SGPR && !user.is(OpcodeInfo.Trait.CONVERGENT);
        return !isScalar && (user.isGeneric() || user.isPhi() || user.is(COPY));
    }

    /** Whether the phi differs between lanes even if each of its values is scalar. */
    public boolean joinsLanes(Instr phi) {
        return joiningPhis.contains(phi);
    }

    /** Makes an instruction after a loop read each lane's own last round. What it reads must have its bank. */
    public void keepLateReads(Instr user, Trace trace) {
        if (lateReads.isEmpty()) {
            return;
        }
        for (Uniformity.LateUse use : lateReads.getOrDefault(user, List.of())) {
            Reg reg = use.reg();
            if (!isLost(use)) {
                continue;
            }
            trace.step(KEEP, user);
            if (!user.function().corrects(Correction.LOOP_EXIT_VALUE)) {
                return;
            }
            Reg copy = kept.computeIfAbsent(reg, unused -> LateUses.copyForActiveLanes(reg, VGPR.of(reg.type())));
            for (Operand operand : user.operands()) {
                if (operand.isUse() && operand.reg() == reg) {
                    operand.setReg(copy);
                }
            }
        }
    }

    /** A vector value is safe, unless selection could fold the scalar that it is made from into the reader. */
    private static boolean isLost(Uniformity.LateUse use) {
        Banks bank = Banks.of(use.reg());
        if (bank == SGPR) {
            return Rounds.changes(use.reg(), use.cycle());
        }
        return bank == VGPR && !use.user().isPhi() && Rounds.restsOnChangingScalar(use.reg(), use.cycle());
    }

    /** Whether this is the divergence lowering's copy of a scalar that changes while lanes leave its loop. */
    public boolean keepsChangingScalar(Instr copy) {
        Cycle cycle = keepingCopies.get(copy);
        return cycle != null && Banks.of(copy.reg(1)) == SGPR && Rounds.changes(copy.reg(1), cycle);
    }
}
