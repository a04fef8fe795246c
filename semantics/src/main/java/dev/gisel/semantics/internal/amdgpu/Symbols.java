package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.module.IrGlobal;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The addresses of globals and of objects on the stack. A global's address follows from its name, so that no pass moves it. */
final class Symbols {
    private static final long GLOBALS = 0x4000_0000_0000L;
    private static final int SLOT_BITS = 20;
    private static final long SLOTS = 1 << 25;

    /** How far a global's entry in the offset table lies from the global. */
    private static final long TO_TABLE = SLOTS << SLOT_BITS;

    private Symbols() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "G_FRAME_INDEX", "G_GLOBAL_VALUE", "SI_PC_ADD_REL_OFFSET64" ->
                Meaning.inEachLane(
                        lane -> lane.out(0, whole(lane.wave(), lane.instr().operand(1))));
            case "SI_PC_ADD_REL_OFFSET" -> ControlFlow.clobberingScc(Meaning.inEachLane(Symbols::relative));
            default -> null;
        };
    }

    private static Value whole(Wave wave, Operand symbol) {
        Value value = valueOf(wave, symbol);
        if (value.width() > wave.widthOf(symbol.instr().operand(0))) {
            throw Undecided.notModelled("a global with an address of 32 bits");
        }
        return value;
    }

    /** Without a relocation, the global lies near the code and the first operand says all. */
    private static void relative(Lane lane) {
        Operand low = lane.instr().operand(1);
        Operand high = lane.instr().operand(2);
        if (high.isImm()
                ? !low.targetFlag().isEmpty()
                : !low.targetFlag().endsWith("rel32-lo") || !high.targetFlag().endsWith("rel32-hi")) {
            throw Undecided.notModelled("this pair of relocations");
        }
        Value first = valueOf(lane.wave(), low);
        lane.out(0, high.isImm() ? first : first.below(valueOf(lane.wave(), high)));
    }

    static long addressOf(String name) {
        return GLOBALS + (new SplittableRandom(name.hashCode()).nextLong(SLOTS) << SLOT_BITS);
    }

    static Value valueOf(Wave wave, Operand symbol) {
        String flag = symbol.targetFlag();
        boolean isRelative = symbol.instr().opcode().name().startsWith("SI_PC_ADD");
        wave.accept(symbol);
        if (symbol.kind() == Operand.Kind.FRAME_INDEX) {
            return Value.of(32, wave.frame().addressOf(symbol.symbol()));
        }
        if (symbol.kind() != Operand.Kind.GLOBAL || (!flag.isEmpty() && isRelative != flag.contains("rel"))) {
            throw Undecided.notModelled("the operand " + symbol);
        }
        String name = IrText.nameAt(symbol.symbol(), symbol.symbol().startsWith("@") ? 1 : 0);
        IrGlobal global = wave.function().ir().module().global("@\"" + name + '"');
        if (global.addressSpace() == AddressSpace.LOCAL || global.addressSpace() == AddressSpace.REGION) {
            long start = global.fixedAddress() < 0
                    ? UnplacedVariables.addressOf(wave.function(), global)
                    : global.fixedAddress();
            return Value.of(32, start + symbol.offset());
        }
        long address = addressOf(name);
        provide(wave, name, global, address);
        if (flag.contains("got")) {
            LaunchValues.put(wave, address + TO_TABLE, 8, address);
            address += TO_TABLE;
        }
        Value value = Value.of(64, address + symbol.offset());
        return flag.endsWith("-lo") ? value.low(32) : flag.endsWith("-hi") ? value.extract(32, 32) : value;
    }

    /** Under a seed, a variable holds anything: other code may have run before. */
    private static void provide(Wave wave, String name, IrGlobal global, long address) {
        Memory.Place place = new Memory.Place(AmdgpuModel.GLOBAL, address);
        if (!wave.memory().claim(place, name) || global.type().isEmpty()) {
            return;
        }
        IrModule module = wave.function().ir().module();
        TypeLayout layout = TypeLayout.of(module, global.type());
        long seed = wave.inputs().seed;
        Initializer initializer = Initializer.of(wave.function(), global);
        if (seed == 0) {
            wave.memory().provide(place, layout == null ? 1 << SLOT_BITS : layout.size(), at -> {
                if (initializer == null) {
                    throw new Undecided("the value of @" + name + " is not in this module, or is not modelled");
                }
                return initializer.byteAt(at);
            });
        } else if (layout != null
                && initializer != null
                && IrText.split(module.definition("@\"" + name + '"'), ' ').contains("constant")) {
            wave.memory().provide(place, layout.size(), initializer::byteAt);
        } else if (layout != null && layout.size() == 1) {
            // Such a byte is mostly a switch, and its loads promise 0 or 1.
            LaunchValues.put(wave, address, 1, new SplittableRandom(seed + address).nextInt(2));
        }
    }
}
