package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Tries a claim on seeded inputs. That finds most faults at once, and those that the solver cannot reach. */
final class Trials {
    private static final double[] FLOATS = {
        1, -1, 0.5, 1.5, -2.5, 3, 0.1, 65504, 0x1p31, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    private final Claim claim;
    private final boolean mayKeepSignalingNaNs;
    private final boolean canRun;
    private final Random random = new Random(1);
    private @Nullable Value last;
    private int tried;

    private boolean hasFired;

    Trials(Claim claim) {
        this.claim = claim;
        WaveModel model = claim.before().model();
        mayKeepSignalingNaNs = claim.before().instrs().stream().anyMatch(model::computesWithFloats)
                && claim.before().instrs().stream().noneMatch(instr -> instr.is(Generic.G_FCANONICALIZE));
        // Concrete inputs go through the original as it is written, which may not be all that it can give.
        boolean mayFuse = claim.before().instrs().stream()
                .anyMatch(instr -> instr.hasFlag(Flags.CONTRACT)
                        || claim.before().openFlags(instr).containsKey(Flags.CONTRACT));
        canRun = !mayFuse
                && claim.instrs().noneMatch(instr -> model.isApproximate(instr) || Obstacles.accessesMemory(instr));
    }

    /** Whether some constants have met the rule's condition. */
    boolean hasFired() {
        return hasFired;
    }

    /** Tries so many more inputs. The first half have no poison, so that a plain counterexample comes first. */
    Proof.@Nullable Fails run(int count) {
        List<Claim.Poison> poisons = claim.poisons();
        for (int trial = 0; trial < count && canRun; trial++, tried++) {
            Map<String, Value> shown = claim.premises().draw(this::element);
            // The default mode comes first, for the same reason.
            if (2 * trial < count) {
                claim.before().model().floatModes().forEach(mode -> shown.replace(mode, Value.TRUE));
            }
            Premises.Case constants = claim.premises().at(shown);
            if (!constants.fires().isTrue()) {
                continue;
            }
            hasFired = true;
            Claim.Poison poison = poisons.get(trial % poisons.size());
            boolean withPoison = 2 * trial >= count;
            shown.putAll(claim.drawInputs(poison, this::element, () -> Value.of(withPoison && random.nextInt(4) == 0)));
            // The first program's undefined bits are marked, so that a difference counts only if no choice mends it.
            Claim.Outcome outcome = claim.outcome(
                    shown,
                    constants,
                    poison,
                    width -> Value.of(width, 0).undefinedIf(true),
                    this::element,
                    null,
                    false);
            if (outcome.isWrong().isReliable() && outcome.isWrong().isTrue()) {
                return claim.failure(outcome, shown, Value::bits);
            }
        }
        return null;
    }

    /** LangRef lets arithmetic pass a signaling NaN on unchanged, so one proves nothing. */
    private Value element(int width) {
        Value element = tried == 0 ? Value.of(width, 0) : draw(width);
        last = mayKeepSignalingNaNs && isFloat(width) && Floats.isSignaling(element)
                ? Floats.round(width, Double.NaN)
                : element;
        return last;
    }

    static boolean isFloat(int width) {
        return width == 16 || width == 32 || width == 64;
    }

    private Value draw(int width) {
        Bits nudge = Bits.of(width, random.nextBoolean() ? 0 : 2L * random.nextInt(2) - 1);
        Bits any = Bits.of(width, new BigInteger(width, random));
        return Value.of(
                switch (random.nextInt(9)) {
                    case 0 -> nudge;
                    case 1 -> Bits.signedMin(width).add(nudge);
                    case 2 -> Bits.oneBit(width, random.nextInt(width)).add(nudge);
                    case 3 -> Bits.of(width, random.nextInt(width + 2));
                    case 4 -> last == null ? any : last.bits().zextOrTrunc(width);
                    case 5 ->
                        isFloat(width)
                                ? Floats.round(width, FLOATS[random.nextInt(FLOATS.length)])
                                        .bits()
                                : any;
                    default -> any;
                });
    }
}
