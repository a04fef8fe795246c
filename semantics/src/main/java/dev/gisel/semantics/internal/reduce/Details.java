package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import java.util.List;
import java.util.stream.IntStream;

/** Simplifies what an instruction says beside its opcode and its registers. */
final class Details {
    /** Names of the IR, and debug information. Without them the module can shrink. */
    static final Simplification<MachineFunction> UNNAMED =
            new Simplification<>(work -> List.of(work.function), (work, whole) -> {
                work.function.blocks().forEach(block -> block.setHeading("", block.origin()));
                work.instrs().forEach(Details::forgetIr);
            });

    static final Simplification<Instr> PLAIN_ACCESS = Simplification.ofEach(
            (work, instr) ->
                    !instr.memOperands().isEmpty() && !instr.memOperand().isAtomic(),
            (work, instr) -> instr.setMemOperands(
                    instr.memOperands().stream().map(Details::plain).toList()));

    static final Simplification<Flag> FEWER_FLAGS = new Simplification<>(
            work -> work.loose()
                    .flatMap(instr -> IntStream.range(0, Integer.SIZE)
                            .filter(bit -> instr.hasFlag(1 << bit))
                            .mapToObj(bit -> new Flag(instr, 1 << bit)))
                    .toList(),
            (work, flags) -> flags.forEach(flag -> flag.instr.setFlags(flag.instr.flags() & ~flag.mask)));

    record Flag(Instr instr, int mask) {}

    private Details() {}

    private static void forgetIr(Instr instr) {
        instr.setDebugLocation("");
        instr.setAnnotations("");
        instr.setMemOperands(instr.memOperands().stream()
                .map(access -> access.pointer().base().matches("%ir\\..*|`.*|@.*")
                        ? access.withPointer(MemOperand.Pointer.unknown(access.addressSpace()), access.align())
                        : access)
                .map(access -> access.withMetadata("", access.range()))
                .toList());
    }

    private static MemOperand plain(MemOperand access) {
        return MemOperand.of(
                access.flags() & (MemOperand.LOAD | MemOperand.STORE),
                access.typeWithKind(),
                access.pointer(),
                access.baseAlign());
    }
}
