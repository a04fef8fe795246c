package dev.gisel.gmir.internal.analysis;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S8;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KnownBitsTest {
    private static final List<Generic> BINARY = List.of(
            G_AND, G_OR, G_XOR, G_ADD, G_SUB, G_MUL, G_UMULH, G_SMULH, G_UMIN, G_UMAX, G_SMIN, G_SMAX, G_SHL, G_LSHR,
            G_ASHR);

    private final MachineFunction function = Graphs.emptyFunction();
    private final Builder build = new Builder(function).moveTo(function.newBlock(), null);

    /** A register, and the value that it holds in one run. */
    private record Sample(Reg reg, int value) {}

    @Property(tries = 3000, seed = "1")
    void whatIsKnownHoldsOfEveryRun(@ForAll long seed) {
        Random random = new Random(seed);
        Sample sample = expression(random, 1 + random.nextInt(3));
        Bits value = Bits.of(8, sample.value());

        assertThat(KnownBits.of(sample.reg())).matches(known -> known.allows(value), "allows " + value);
        assertThat(KnownBits.signBits(sample.reg()))
                .isBetween(1, KnownBits.constant(value).minSignBits());
    }

    private Sample partlyKnown(Random random, int mask) {
        int hidden = random.nextInt() & random.nextInt(256) & mask;
        int shown = random.nextInt() & ~hidden & mask;
        Reg masked = build.and(S8, build.undef(S8), build.constant(S8, hidden));
        return new Sample(
                build.or(S8, masked, build.constant(S8, shown)), (byte) ((random.nextInt() & hidden) | shown));
    }

    private Sample expression(Random random, int depth) {
        if (depth == 0) {
            return partlyKnown(random, 0xff >> (random.nextInt(3) * 2));
        }
        Sample left = expression(random, depth - 1);
        int a = left.value();
        int choice = random.nextInt(BINARY.size() + 9) - BINARY.size();
        if (choice >= 0) {
            return unary(choice, left, random);
        }
        Generic opcode = BINARY.get(-1 - choice);
        boolean shift = opcode == G_SHL || opcode == G_LSHR || opcode == G_ASHR;
        Sample right = shift ? partlyKnown(random, 7) : expression(random, depth - 1);
        int b = right.value();
        int value =
                switch (opcode) {
                    case G_AND -> a & b;
                    case G_OR -> a | b;
                    case G_XOR -> a ^ b;
                    case G_ADD -> a + b;
                    case G_SUB -> a - b;
                    case G_MUL -> a * b;
                    case G_UMULH -> ((a & 0xff) * (b & 0xff)) >> 8;
                    case G_SMULH -> (a * b) >> 8;
                    case G_UMIN -> Math.min(a & 0xff, b & 0xff);
                    case G_UMAX -> Math.max(a & 0xff, b & 0xff);
                    case G_SMIN -> Math.min(a, b);
                    case G_SMAX -> Math.max(a, b);
                    case G_SHL -> a << b;
                    case G_LSHR -> (a & 0xff) >> b;
                    default -> a >> b;
                };
        return new Sample(build.emit(opcode, S8, left.reg(), right.reg()), (byte) value);
    }

    private Sample unary(int choice, Sample source, Random random) {
        Reg reg = source.reg();
        int a = source.value();
        return switch (choice) {
            case 0 -> new Sample(build.sextInReg(S8, reg, 5), a << 27 >> 27);
            case 1 -> new Sample(build.emit(G_ABS, S8, reg), (byte) Math.abs(a));
            case 2 -> new Sample(build.emit(G_CTPOP, S8, reg), Integer.bitCount(a & 0xff));
            case 3 -> new Sample(build.emit(G_CTLZ, S8, reg), Integer.numberOfLeadingZeros(a & 0xff) - 24);
            case 4 -> new Sample(build.emit(G_BITREVERSE, S8, reg), Integer.reverse(a) >> 24);
            case 5 -> new Sample(build.unmerge(S8, build.sext(S16, reg)).get(1), a >> 8);
            case 6 -> new Sample(build.sext(S8, build.trunc(LLT.scalar(3), reg)), a << 29 >> 29);
            default -> {
                Sample offset = partlyKnown(random, 3);
                Sample size = partlyKnown(random, 3);
                int spare = 32 - size.value();
                int high = size.value() == 0 ? 0 : a >> offset.value() << spare;
                yield new Sample(
                        build.emit(choice == 7 ? G_UBFX : G_SBFX, S8, reg, offset.reg(), size.reg()),
                        choice == 7 ? high >>> spare : high >> spare);
            }
        };
    }

    @Test
    void aSumOfSmallValuesIsSmall() {
        Reg small = build.zext(S8, build.undef(LLT.scalar(3)));

        assertThat(KnownBits.of(build.shl(S8, build.add(S8, small, small), build.constant(S8, 2))))
                .hasToString("00????00");
    }

    @Test
    void anElementIsKnownWithoutItsNeighbours() {
        Reg vector = build.buildVector(LLT.vector(2, S8), List.of(build.undef(S8), build.constant(S8, 5)));

        assertThat(KnownBits.of(build.unmerge(S8, vector).get(1))).hasToString("00000101");
        assertThat(KnownBits.of(vector).isUnknown()).isTrue();
    }

    @Test
    void theSearchEndsSixLevelsDownButCopiesAreFree() {
        Reg value = build.constant(S8, 0);
        for (int level = 1; level < 6; level++) {
            value = build.copy(S8, build.emit(G_BITREVERSE, S8, value));
        }

        assertThat(KnownBits.of(value).isZero()).isTrue();
        assertThat(KnownBits.of(build.emit(G_BITREVERSE, S8, value)).isUnknown())
                .isTrue();
    }

    @Test
    void theTargetBoundsAWorkItemId() {
        Reg id = build.intrinsic(Intrinsics.amdgcn("workitem.id.x"), S32).reg(0);

        assertThat(KnownBits.of(id).maxActiveBits()).isEqualTo(10);
    }

    @Test
    void arithmeticQuietsNaNs() {
        Reg any = build.undef(S32);
        Reg sum = build.emit(G_FADD, S32, any, any);
        Reg one = build.floatConstant(S32, 1);

        assertThat(KnownBits.isNeverSignalingNaN(any)).isFalse();
        assertThat(KnownBits.isNeverSignalingNaN(sum)).isTrue();
        assertThat(KnownBits.isNeverNaN(sum)).isFalse();
        assertThat(KnownBits.isNeverNaN(build.emit(G_FMINNUM_IEEE, S32, sum, one)))
                .isTrue();
        assertThat(KnownBits.isNeverNaN(build.emit(G_FMINNUM_IEEE, S32, any, one)))
                .isFalse();
    }
}
