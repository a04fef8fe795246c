package dev.gisel.semantics.internal.launch;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Undecided;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the waves of a workgroup in turn, each up to its next barrier. Each has a thread for its stack, and only one runs at a time. */
final class Turns {
    private final Semaphore handedBack = new Semaphore(0);
    private final List<Seat> seats = new ArrayList<>();

    /** One wave's place in the round. */
    final class Seat {
        private final Semaphore turn = new Semaphore(0);
        private final Thread thread;
        private @Nullable Instr waitsAt;
        private @Nullable RuntimeException failure;

        private Seat(Consumer<Seat> wave) {
            thread = new Thread(() -> {
                try {
                    take(turn);
                    wave.accept(this);
                } catch (RuntimeException e) {
                    failure = e;
                } catch (Error e) {
                    failure = new IllegalStateException(e);
                } finally {
                    waitsAt = null;
                    handedBack.release();
                }
            });
        }

        void await(Instr barrier) {
            waitsAt = barrier;
            handedBack.release();
            take(turn);
        }
    }

    private static void take(Semaphore semaphore) {
        try {
            semaphore.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    void add(Consumer<Seat> wave) {
        seats.add(new Seat(wave));
    }

    void runToEnd() {
        seats.forEach(seat -> seat.thread.start());
        try {
            while (round()) {
                // All wait at one barrier, and go on together.
            }
        } finally {
            seats.forEach(seat -> seat.thread.interrupt());
        }
    }

    private boolean round() {
        for (Seat seat : seats) {
            seat.turn.release();
            take(handedBack);
            if (seat.failure != null) {
                throw seat.failure;
            }
        }
        Instr barrier = seats.stream()
                .map(seat -> seat.waitsAt)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        long arrived = seats.stream().filter(seat -> seat.waitsAt == barrier).count();
        if (barrier != null && arrived < seats.size()) {
            throw Undecided.hazard(
                            "only " + arrived + " of a workgroup's " + seats.size() + " waves reach this barrier")
                    .at(barrier);
        }
        return barrier != null;
    }
}
