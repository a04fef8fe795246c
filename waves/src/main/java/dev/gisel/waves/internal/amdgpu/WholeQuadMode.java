package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Liveness;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pass {@code si-wqm}: makes each instruction run with the lanes that {@link Demands} finds it needs. */
public final class WholeQuadMode implements Pass {
    private static final NamedRule MODE = NamedRule.of("wave-mode");
    private static final NamedRule SWITCH = NamedRule.of("switch-mode");
    private static final NamedRule SET_EXEC = NamedRule.of("set-exec");
    private static final NamedRule SAVE_LIVE_MASK = NamedRule.of("save-live-mask");
    private static final NamedRule MARK = NamedRule.of("mark-to-move");
    private static final NamedRule KILL = NamedRule.of("end-lanes");

    @Override
    public void run(MachineFunction function, PassContext context) {
        if (!function.blocks().isEmpty()) {
            new Run(function, context).run();
        }
    }

    private static final class Run {
        private final MachineFunction function;
        private final PassContext context;
        private final Trace trace;
        private final Gpu gpu;
        private final Demands demands;
        private final List<Block> blocks;
        private final @Nullable Instr causeOfLiveMask;
        private final Reg liveMask;
        private final Kills kills;
        private final Set<Reg> withoutKillFlags;
        private final List<Reg> changedRegs = new ArrayList<>();
        private final int inputRegCount;
        private @Nullable Instr causeOfLastSwitch;

        Run(MachineFunction function, PassContext context) {
            this.function = function;
            this.context = context;
            trace = context.trace();
            gpu = Gpu.of(function);
            blocks = function.flowOrder();
            inputRegCount = function.regs().size();
            demands = new Demands(function, context);
            causeOfLiveMask = causeOfLiveMask();
            liveMask = causeOfLiveMask != null ? function.newReg(gpu.boolClass()) : gpu.exec();
            kills = new Kills(function, liveMask);
            withoutKillFlags = new HashSet<>(demands.physicalSources());
        }

        private boolean switchesModes() {
            return (demands.used() & ~Mode.EXACT.bit()) != 0;
        }

        /** Exec itself serves as the live mask if nothing ever makes them differ. */
        private @Nullable Instr causeOfLiveMask() {
            for (Block block : blocks) {
                for (Instr instr : block) {
                    Role role = Role.of(instr);
                    if (role.endsLanes() || (role == Role.LIVE_QUERY && switchesModes())) {
                        return instr;
                    }
                }
            }
            return demands.causeOf(Mode.WQM, null);
        }

        void run() {
            LivenessFlags.markDead(function.regs(), new Liveness(function));
            Map<Instr, String> reasons = trace.isOn() ? reasons() : Map.of();
            for (Block block : blocks) {
                rewrite(block, reasons);
            }
            kills.cutBlocks();
            if (!function.isSsa()) {
                function.fields().set("isSSA", Yaml.plain(false));
            }
            LivenessFlags.clearKills(function, withoutKillFlags);
            changedRegs.addAll(
                    function.regs().subList(inputRegCount, function.regs().size()));
            LivenessFlags.markDead(changedRegs, new Liveness(function));
        }

        private Map<Instr, String> reasons() {
            Map<Instr, String> reasons = new HashMap<>();
            for (Block block : blocks) {
                for (Instr instr : block) {
                    Mode demanded = demands.demanded(instr);
                    if (demanded != null) {
                        reasons.put(instr, demands.chain(instr, demanded));
                    } else if (Mode.WQM.in(demands.forbidden(instr))) {
                        reasons.put(instr, "helper lanes must not do it");
                    }
                }
            }
            return reasons;
        }

        private void rewrite(Block block, Map<Instr, String> reasons) {
            trace.choosing();
            boolean ownsExec = block == function.entry() || (setsExec(block) && followsExec());
            if (!ownsExec) {
                for (Instr instr : block.instrs()) {
                    if (Role.of(instr) == Role.SETS_EXEC) {
                        trace.step(SET_EXEC, instr);
                        ExecSetup.lower(instr);
                    }
                }
            }
            Instr first = ownsExec ? saveLiveMask(block) : block.firstNonPhi();
            for (Instr instr : block) {
                if (Marks.isMark(instr, demands)) {
                    trace.step(MARK, instr);
                    if (Role.of(instr) == Role.SET_INACTIVE
                            && instr.operand(Role.INACTIVE_VALUE).isVirtualReg()) {
                        changedRegs.add(instr.reg(Role.INACTIVE_VALUE));
                    }
                    Marks.lower(instr, liveMask);
                }
            }
            Mode mode = Mode.EXACT;
            List<BlockPlan.Change> changes = List.of();
            if (demands.used() == Mode.WQM.bit()) {
                // Nothing needs the exact mask, so the whole shader runs in one mode.
                mode = ownsExec ? Mode.EXACT : Mode.WQM;
                changes = ownsExec ? List.of(new BlockPlan.Change(first, mode, mode, Mode.WQM, false, false)) : changes;
            } else if (switchesModes()) {
                BlockPlan plan = new BlockPlan(block, first, ownsExec, demands);
                mode = plan.initial();
                changes = plan.changes();
                if (plan.askedAboutScc()) {
                    withoutKillFlags.add(Registers.SCC);
                }
            }
            follow(block, mode, new ArrayDeque<>(changes), new ModeSwitches(block, ownsExec, liveMask), reasons);
        }

        private void follow(
                Block block,
                Mode initial,
                Deque<BlockPlan.Change> changes,
                ModeSwitches switches,
                Map<Instr, String> reasons) {
            Mode mode = initial;
            List<Instr> instrs = block.instrs();
            Map<Instr, Mode> killModes = new LinkedHashMap<>();
            for (Instr instr : instrs) {
                context.pollCancellation();
                while (!changes.isEmpty() && changes.element().before() == instr) {
                    mode = changes.element().to();
                    switchMode(changes.remove(), instr, switches);
                }
                if (trace.isOn() && switchesModes() && ExecEffects.dependsOnLanes(instr)) {
                    trace.step(MODE, instr);
                    trace.note(
                            instr,
                            "runs in " + mode.words() + ": " + reasons.getOrDefault(instr, "any plain mode would do"));
                }
                Role role = Role.of(instr);
                if (role == Role.SET_INACTIVE && mode == Mode.STRICT_WWM) {
                    changedRegs.add(switches.bindActiveLanes(instr));
                } else if (role.endsLanes()) {
                    killModes.put(instr, mode);
                }
            }
            for (BlockPlan.Change change : changes) {
                switchMode(change, instrs.isEmpty() ? null : instrs.get(instrs.size() - 1), switches);
            }
            for (Map.Entry<Instr, Mode> kill : killModes.entrySet()) {
                trace.step(KILL, kill.getKey());
                kills.lower(kill.getKey(), kill.getValue());
            }
        }

        /** A switch is the work of what asks for the mode; and the way out of a strict mode, of what led into it. */
        private void switchMode(BlockPlan.Change change, @Nullable Instr neighbour, ModeSwitches switches) {
            Instr cause = change.from().isStrict() && !change.to().isStrict()
                    ? causeOfLastSwitch
                    : demands.causeOf(change.to(), change.before());
            causeOfLastSwitch = cause == null ? neighbour : cause;
            if (causeOfLastSwitch != null) {
                trace.step(SWITCH, causeOfLastSwitch);
            }
            switches.emit(change, cause);
        }

        /** Whether to save the live mask and enter the first mode only once exec is set, where LLVM does it elsewhere. */
        private boolean followsExec() {
            return (!liveMask.isVirtual() && !switchesModes()) || function.corrects(Correction.LIVE_MASK);
        }

        private static boolean setsExec(Block block) {
            for (Instr instr : block) {
                if (Role.of(instr) == Role.SETS_EXEC) {
                    return true;
                }
            }
            return false;
        }

        /**
         * Sets exec where the block does that, and saves the live mask: after exec is set, and before anything needs
         * another mode. Returns the instruction from which on the mode may change, or null for the block's end.
         */
        private @Nullable Instr saveLiveMask(Block block) {
            Instr setBy = constantExec(block);
            Instr place = setBy == null ? block.firstNonPhi() : setBy.next();
            boolean modeMatters = false;
            boolean isLate = false;
            for (Instr instr : block.instrs()) {
                Role role = Role.of(instr);
                if (role == Role.SETS_EXEC) {
                    trace.step(SET_EXEC, instr);
                    Instr following = instr.next();
                    Instr last = ExecSetup.lower(instr);
                    setBy = setBy == null || setBy.isBefore(last) ? last : setBy;
                    isLate = modeMatters && liveMask.isVirtual() && !followsExec();
                    place = modeMatters && !isLate ? setBy.next() : following;
                }
                modeMatters |= (role != Role.NONE && role != Role.SETS_EXEC) || demands.demanded(instr) != null;
            }
            if (liveMask.isVirtual()) {
                Builder builder = new Builder(function).moveTo(block, place);
                if (place != null) {
                    Instr cause = Objects.requireNonNullElse(causeOfLiveMask, place);
                    trace.step(SAVE_LIVE_MASK, cause);
                    builder.replacing(place).becauseOf(cause);
                }
                builder.copy(liveMask, gpu.exec());
                return isLate && setBy != null ? setBy.next() : place;
            }
            return setBy == null ? place : setBy.next();
        }

        /** Returns the move of a constant to exec, if the block starts with one, argument copies aside. */
        private @Nullable Instr constantExec(Block block) {
            Instr instr = block.firstNonPhi();
            while (instr != null && instr.is(COPY) && instr.reg(1).isPhysical() && !ExecEffects.dependsOnLanes(instr)) {
                instr = instr.next();
            }
            boolean isMove = instr != null
                    && instr.is(gpu.laneMaskOpcode("S_MOV"))
                    && instr.reg(0) == gpu.exec()
                    && instr.operand(1).isImm();
            return isMove && followsExec() ? instr : null;
        }
    }
}
