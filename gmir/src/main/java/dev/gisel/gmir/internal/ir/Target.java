package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.internal.analysis.TargetBits;
import dev.gisel.gmir.internal.analysis.TargetUniformity;
import dev.gisel.gmir.internal.module.FieldShape;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** What one architecture adds to the IR. Found by {@link ServiceLoader}. Each lookup gives null for an unknown name. */
public interface Target {
    /** The kinds of names for which an error can suggest the nearest. */
    enum Vocabulary {
        OPCODES,
        INTRINSICS,
        REGISTERS,
        CLASSES_AND_BANKS,
        SUBREGISTERS,
        PROCESSORS,
        FEATURES,
        FLOAT_MODES,
        REGISTER_MASKS,
        OPERAND_FLAGS,
        MEMORY_FLAGS
    }

    /** A target's share of one pass, such as its legalization rules. Found by {@link ServiceLoader}. */
    interface Part {
        String architecture();
    }

    /** Returns each target, for the default release. One is loaded only when the iteration comes to it. */
    static Iterable<Target> all() {
        return ServiceLoader.load(Target.class, Target.class.getClassLoader());
    }

    Release release();

    /** Returns this architecture as another release has it, or itself if gisel has no facts of it from that release. */
    Target in(Release other);

    /** Returns the name of the architecture, which starts a triple in every release. */
    String architecture();

    /** Whether this release takes a first part of a triple for this target. */
    boolean isNamed(String architecture);

    /**
     * Returns the processor with features such as {@code +a,-b} applied; an empty name is the default processor.
     *
     * @throws InputError for an unknown processor or feature
     */
    Subtarget subtarget(String triple, String processor, String features);

    /** Returns one processor of each generation, oldest first. */
    List<String> generations();

    /** Whether a pass, by its name in {@code -run-pass}, works on this target. */
    boolean hasPass(String name);

    /** Looks up the target's own opcodes, older spellings included. */
    @Nullable
    Opcode opcode(String name);

    /** Looks up the target's own intrinsics, older spellings included. */
    @Nullable
    Intrinsic intrinsic(String name);

    @Nullable
    Reg register(String name);

    @Nullable
    RegClass regClass(String name);

    /** Looks up a class by the number that inline assembly gives it. */
    @Nullable
    RegClass regClass(int id);

    int numberOf(RegClass regClass);

    @Nullable
    Bank bank(String name);

    /** Returns the register's bank, whether that was set or follows from its class or from its being physical. */
    @Nullable
    Bank bankOf(Reg reg);

    @Nullable
    SubRegIndex subRegIndex(String name);

    List<String> names(Vocabulary vocabulary);

    boolean knowsFeature(String name);

    /** Tells a switch of {@link Vocabulary#FLOAT_MODES}. */
    boolean hasMode(MachineFunction function, String mode);

    /** Returns what a function's heading may hold. */
    FieldShape fields();

    int pointerSize(int addressSpace);

    /** Whether pointers into the address space are more than integers, so that arithmetic on them cannot be folded. */
    boolean isNonIntegral(int addressSpace);

    /** Returns the address space of memory that no IR value names, such as {@code stack} or {@code got}. */
    int addressSpaceOf(String pseudoValue);

    /** Returns the target's share of the known-bits analysis. */
    TargetBits bits();

    /** Returns the target's share of the uniformity analysis. */
    TargetUniformity uniformity();

    /** Returns what is wrong with an instruction of the target's own, beyond what its opcode's facts tell, or empty. */
    String faultOf(Instr instr);

    /** Brings a function that was just read into the form in which LLVM holds it. */
    void afterReading(MachineFunction function);

    /** Returns implementations of an interface that a pass declares, this target's among them. */
    default <T extends Part> Iterable<T> parts(Class<T> kind) {
        return ServiceLoader.load(kind, kind.getClassLoader());
    }

    /** Finds this target's implementation of an interface that a pass declares. */
    default <T extends Part> T part(Class<T> kind) {
        for (T part : parts(kind)) {
            if (part.architecture().equals(architecture())) {
                return part;
            }
        }
        throw new InputError(SourceLine.NONE, "the target " + architecture() + " does not support this pass");
    }
}
