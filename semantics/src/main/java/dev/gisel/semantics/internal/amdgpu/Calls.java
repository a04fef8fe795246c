package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls and traps. A call runs its callee, or where the inputs say so, is an event with arbitrary results. */
final class Calls {
    private static final int DEEPEST = 100;
    private static final int TRAP = 2;
    private static final long SCRATCH_DESCRIPTOR = 0x6000_1234_0000L;

    private Calls() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "ADJCALLSTACKUP", "ADJCALLSTACKDOWN" -> ControlFlow.clobberingScc(Meaning.NO_EFFECT);
            case "G_SI_CALL", "SI_CALL" -> (wave, instr) -> call(wave, instr, false);
            case "SI_TCRETURN", "SI_TCRETURN_GFX" -> (wave, instr) -> call(wave, instr, true);
            case "SI_CS_CHAIN_TC_W32", "SI_CS_CHAIN_TC_W64" -> Calls::chain;
            case "G_TRAP", "S_TRAP", "SIMULATED_TRAP" -> Calls::trap;
            case "ENDPGM_TRAP", "endpgm" -> (wave, instr) -> stop(wave, Ending.Kind.END_OF_PROGRAM);
            case "SI_MASKED_UNREACHABLE", "unreachable" -> (wave, instr) -> wave.noteUndefinedBehaviour(wave.exec());
            default -> null;
        };
    }

    private static int stackScale(Wave wave) {
        return Gpu.of(wave.function()).usesFlatScratch() ? 1 : wave.lanes();
    }

    private static Reg stackPointer(Wave wave) {
        return FunctionInfo.of(wave.function()).register("stackPtrOffsetReg", "sp_reg");
    }

    private static void pointAboveFrame(Wave wave, long top) {
        wave.write(stackPointer(wave), 0, Value.of(32, top * stackScale(wave)));
    }

    /** Selection chooses an entry function's registers for the stack. They hold the same, whichever they are. */
    static void setUpStack(Wave wave) {
        FunctionInfo info = FunctionInfo.of(wave.function());
        if (!info.isEntryFunction()) {
            return;
        }
        // Two forms that are compared may have frames of different sizes.
        pointAboveFrame(wave, wave.inputs().callsAreOpaque ? 0 : wave.frame().top());
        Value descriptor = Value.of(wave.model().bufferDescriptor(SCRATCH_DESCRIPTOR, -1, 0));
        wave.write(info.register("scratchRSrcReg", "private_rsrc_reg"), 0, descriptor);
        FunctionInfo.Argument passed = info.argument("privateSegmentBuffer");
        Reg incoming = passed == null ? null : passed.reg();
        if (incoming != null) {
            wave.write(incoming, 0, descriptor);
        }
    }

    private static void trap(Wave wave, Instr instr) {
        Gpu gpu = Gpu.of(instr);
        if (instr.opcode().name().equals("S_TRAP") && instr.operand(0).imm() != TRAP) {
            throw Undecided.notModelled("a trap that may return");
        }
        instr.operands().forEach(wave::accept);
        stop(wave, gpu.isHsa() && gpu.has("trap-handler") ? Ending.Kind.TRAP : Ending.Kind.END_OF_PROGRAM);
    }

    private static void stop(Wave wave, Ending.Kind kind) {
        if (wave.exec() != 0) {
            wave.clobber(reg -> true);
            wave.end(kind);
        }
    }

    private static void call(Wave wave, Instr instr, boolean isTail) {
        instr.operands().forEach(wave::accept);
        ModeRegister.requireUnchanged(wave);
        Operand target = instr.operand(isTail ? 0 : 1);
        long shift = isTail ? instr.operand(2).imm() : 0;
        if (wave.inputs().callsAreOpaque) {
            pretend(wave, instr, target, isTail ? "tail-call" + (shift == 0 ? "" : shift) : "call");
        } else if (wave.exec() != 0) {
            enter(wave, target, isTail ? wave.frame().arguments() + shift : stackTop(wave));
        }
        if (isTail && !wave.hasEnded()) {
            wave.end(Ending.Kind.RETURN);
        }
    }

    /** A chain is a tail call that also names the lanes to go on with. */
    private static void chain(Wave wave, Instr instr) {
        if (!wave.inputs().callsAreOpaque) {
            throw Undecided.notModelled("a chain call");
        }
        Lane.run(
                wave,
                instr,
                false,
                lane -> Opaque.event(lane, "chain", List.of(Sources.read(lane, instr.operand(3), wave.lanes()))));
        call(wave, instr, true);
    }

    private static long stackTop(Wave wave) {
        return wave.read(stackPointer(wave), 0).asLong() / stackScale(wave);
    }

    private static void pretend(Wave wave, Instr instr, Operand target, String what) {
        List<Operand> passed = Stream.concat(
                        Stream.of(target),
                        instr.operands().stream()
                                .filter(operand -> operand.isUse()
                                        && operand.isImplicit()
                                        && !wave.model().isAmbient(operand.reg())))
                .toList();
        Lane.run(wave, instr, false, lane -> {
            List<Value> values = passed.stream()
                    .map(operand -> wave.read(operand, lane.index()))
                    .toList();
            lane.undefinedBehaviourIf(!values.get(0).isReliable());
            wave.memory().record(lane.index(), new Event(what, values));
        });
        Reg stack = stackPointer(wave);
        Reg scratch = FunctionInfo.of(wave.function()).register("scratchRSrcReg", "private_rsrc_reg");
        Reg returnAddress = wave.model().returnAddress();
        wave.clobber(reg -> !reg.overlaps(stack)
                && !reg.overlaps(scratch)
                && (reg.overlaps(returnAddress) || !wave.model().isPreserved(reg, Ending.Kind.RETURN)));
        List<Operand> results = instr.operands().stream()
                .filter(operand -> operand.isDef() && operand.isImplicit())
                .toList();
        InlineAssembly.giveArbitrary(
                wave, results, lane -> wave.memory().events(lane).size());
    }

    private static void enter(Wave wave, Operand target, long arguments) {
        List<Long> addresses = Arrays.stream(Wave.lanesIn(wave.exec()))
                .mapToObj(lane -> wave.read(target, lane).asLong())
                .distinct()
                .toList();
        if (addresses.size() > 1) {
            throw Undecided.notModelled("a call of different functions in different lanes");
        }
        Interpreter callee = wave.inputs().functions.entrySet().stream()
                .filter(each -> Symbols.addressOf(each.getKey()) == addresses.get(0))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> new Undecided("the callee is not in this file"));
        if (wave.frame().depth() >= DEEPEST) {
            throw Undecided.ofInput("calls are nested more than " + DEEPEST + " deep");
        }
        Wave inner = wave.enter(callee.function(), arguments);
        Value stack = wave.read(stackPointer(inner), 0);
        pointAboveFrame(inner, inner.frame().top());
        wave.returnFrom(callee.run(inner));
        wave.write(stackPointer(inner), 0, stack);
    }
}
