package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatFormat;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The results that one operation may give, where that is more than the one that it usually does. */
public sealed interface Leeway {
    Value usual();

    /** Returns all of them, or null if they are not known or more than a limit. */
    @Nullable
    List<Value> all(int limit);

    /** Returns those that are among some bit patterns, in their order, and then any that is likely even so. */
    List<Value> likely(long[] patterns);

    /** Returns the usual result, with the bits undefined in which another may differ. */
    Value blurred();

    /** One of a few results, the usual one first. */
    record Among(List<Value> results) implements Leeway {
        @Override
        public Value usual() {
            return results.get(0);
        }

        @Override
        public List<Value> all(int limit) {
            return results;
        }

        @Override
        public List<Value> likely(long[] patterns) {
            Set<Value> ordered = new LinkedHashSet<>();
            for (long pattern : patterns) {
                for (Value result : results) {
                    if (result.asLong() == pattern) {
                        ordered.add(result);
                    }
                }
            }
            ordered.addAll(results);
            return List.copyOf(ordered);
        }

        @Override
        public Value blurred() {
            Value blurred = usual();
            for (Value other : results) {
                blurred = blurred.undefinedIn(other.bits().xor(blurred.bits()).or(other.unreliableBits()));
            }
            return blurred;
        }
    }

    /** Any float from one rank to another. Ranks count the floats in their order, with -0 at -1. */
    record Between(Value usual, long least, long most) implements Leeway {
        public static Between of(FloatFormat format, Value usual, double least, double most) {
            return new Between(
                    usual,
                    rank(FloatBits.nearest(format, least).asLong(), format.size()),
                    rank(FloatBits.nearest(format, most).asLong(), format.size()));
        }

        /** This is its own inverse. */
        private static long rank(long bits, int width) {
            long signed = bits << -width >> -width;
            return signed < 0 ? signed ^ MachineWord.ones(width - 1) : signed;
        }

        private Value at(long rank) {
            return usual.like(rank(rank, usual.width()));
        }

        @Override
        public @Nullable List<Value> all(int limit) {
            return Long.compareUnsigned(most - least, limit) >= 0
                    ? null
                    : LongStream.rangeClosed(least, most).mapToObj(this::at).toList();
        }

        @Override
        public List<Value> likely(long[] patterns) {
            List<Value> found = new ArrayList<>();
            int width = usual.width();
            for (long pattern : patterns) {
                long rank = rank(pattern, width);
                if (rank >= least && rank <= most) {
                    found.add(at(rank));
                }
            }
            return found.isEmpty() ? List.of(usual) : found;
        }

        @Override
        public Value blurred() {
            long differing = at(least).asLong() ^ at(most).asLong();
            return usual.undefinedIn(Bits.lowOnes(usual.width(), Long.SIZE - Long.numberOfLeadingZeros(differing)));
        }
    }

    /** Results that nothing bounds. */
    record Unknown(Value usual) implements Leeway {
        @Override
        public @Nullable List<Value> all(int limit) {
            return null;
        }

        @Override
        public List<Value> likely(long[] patterns) {
            return List.of(usual);
        }

        @Override
        public Value blurred() {
            return usual.undefinedIf(true);
        }
    }
}
