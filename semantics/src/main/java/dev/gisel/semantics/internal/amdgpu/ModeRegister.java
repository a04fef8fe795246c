package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The denormal fields of the mode, which a division changes for a few steps. Its other fields can only be printed. */
final class ModeRegister {
    static final Reg MODE = Registers.get("mode");
    private static final int NUMBER = 1;
    private static final int DENORMALS = 4;
    private static final int DENORMAL_BITS = 4;

    /** Some bits of a hardware register, as the immediate of {@code S_SETREG} names them. */
    private record Field(int register, int offset, int size) {
        static Field of(Operand operand) {
            int code = (int) operand.imm();
            return new Field(code & 63, code >> 6 & 31, (code >> 11 & 31) + 1);
        }

        boolean holdsOnlyDenormals() {
            return register == NUMBER && offset >= DENORMALS && offset + size <= DENORMALS + DENORMAL_BITS;
        }
    }

    private ModeRegister() {}

    static @Nullable Meaning meaningOf(Instr instr) {
        return switch (AmdgpuModel.nameOf(instr)) {
            case "S_DENORM_MODE" -> setting(new Field(NUMBER, DENORMALS, DENORMAL_BITS), 0);
            case "S_SETREG_B32", "S_SETREG_B32_mode", "S_SETREG_IMM32_B32", "S_SETREG_IMM32_B32_mode" ->
                setting(Field.of(instr.operand(1)), 0);
            case "s.setreg" -> setting(Field.of(instr.operand(1)), 2);
            case "S_GETREG_B32" -> getting(Field.of(instr.operand(1)));
            case "s.getreg" -> getting(Field.of(instr.operand(2)));
            default -> null;
        };
    }

    private static @Nullable Meaning getting(Field field) {
        return !field.holdsOnlyDenormals()
                ? null
                : Meaning.inEachLane(lane -> {
                    Meaning.NO_EFFECT.run(lane.wave(), lane.instr());
                    lane.out(
                            0,
                            read(lane.wave().floats())
                                    .extract(field.offset, field.size)
                                    .zext(32));
                });
    }

    private static @Nullable Meaning setting(Field field, int source) {
        return !field.holdsOnlyDenormals()
                ? null
                : (wave, instr) -> Lane.run(wave, instr, true, lane -> {
                    instr.operands().stream()
                            .filter(operand -> !operand.isReg() || operand.reg() == MODE)
                            .forEach(wave::accept);
                    Value bits = Sources.read(lane, instr.operand(source), 32).low(field.size);
                    lane.undefinedBehaviourIf(!bits.isReliable());
                    Value flushes =
                            read(wave.floats()).with(field.offset, bits.plain()).not();
                    wave.setFloats(
                            wave.floats().flushing(flushingAt(flushes, DENORMALS), flushingAt(flushes, DENORMALS + 2)));
                });
    }

    private static Floats.Flushing flushingAt(Value flushes, int offset) {
        return new Floats.Flushing(flushes.bit(offset), flushes.bit(offset + 1));
    }

    static Value read(Floats floats) {
        Value flushes = Value.join(List.of(
                floats.single().inputs(),
                floats.single().outputs(),
                floats.others().inputs(),
                floats.others().outputs()));
        return Value.join(List.of(Value.of(DENORMALS, 0), flushes.not(), floats.clampsNaNToZero(), floats.ieee()))
                .zext(32);
    }

    /** A callee expects the mode that it was compiled for. */
    static void requireUnchanged(Wave wave) {
        Floats declared = wave.model()
                .floats(wave.function(), mode -> Value.of(wave.model().hasMode(wave.function(), mode)));
        if (read(wave.floats()).asLong() != read(declared).asLong()) {
            throw Undecided.notModelled("a call in a changed mode");
        }
    }
}
