package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The physical registers in which another form of a function must end as the original does. */
final class Footprint {
    private final WaveModel model;
    private final Set<Reg> written = new LinkedHashSet<>();
    private final Set<Reg> leftBehind = new LinkedHashSet<>();
    private final Set<Reg> namedByOriginal;
    private final Set<Reg> writtenByOther = new LinkedHashSet<>();

    Footprint(MachineFunction original, MachineFunction other, WaveModel model) {
        this.model = model;
        namedByOriginal = dwordsNamedBy(original, model);
        registerOperands(original, model)
                .filter(operand -> operand.isDef() && operand.reg().size() > 1)
                .filter(operand -> !operand.isImplicit() || !operand.has(Operand.DEAD))
                .forEach(operand -> (operand.isImplicit() ? leftBehind : written).add(operand.reg()));
        registerOperands(other, model)
                .filter(Operand::isDef)
                .forEach(operand -> writtenByOther.addAll(model.dwordsOf(operand.reg())));
    }

    /** Returns the operands that are physical registers with a value of their own, exec aside. */
    private static Stream<Operand> registerOperands(MachineFunction function, WaveModel model) {
        return instrs(function)
                .flatMap(instr -> instr.operands().stream())
                .filter(operand -> operand.isReg() && holdsValue(operand.reg(), model));
    }

    static Stream<Instr> instrs(MachineFunction function) {
        return function.blocks().stream().flatMap(block -> block.instrs().stream());
    }

    static boolean holdsValue(Reg reg, WaveModel model) {
        return reg.isPhysical() && model.isStorage(reg) && !model.isAmbient(reg);
    }

    static Set<Reg> dwordsNamedBy(MachineFunction function, WaveModel model) {
        return Stream.concat(
                        registerOperands(function, model).map(Operand::reg),
                        function.blocks().stream()
                                .flatMap(block -> block.liveIns().stream())
                                .map(Block.LiveIn::reg)
                                .filter(reg -> holdsValue(reg, model)))
                .flatMap(reg -> model.dwordsOf(reg).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Returns what the original writes or returns. */
    Set<Reg> results(Set<Ending> endings) {
        Set<Reg> results = new LinkedHashSet<>(written);
        for (Ending ending : endings) {
            results.addAll(ending.kind() == Ending.Kind.NONE ? leftBehind : ending.returned());
        }
        return results;
    }

    /** Returns what only the other function writes, although whatever follows may rely on it. */
    Set<Reg> preserved(Set<Ending> endings) {
        return writtenByOther.stream()
                .filter(dword -> endings.stream()
                        .anyMatch(ending -> model.isPreserved(dword, ending.kind())
                                && (ending.kind() != Ending.Kind.NONE
                                        || namedByOriginal.stream().anyMatch(dword::overlaps))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
