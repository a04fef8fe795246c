package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.GenericFacts;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.facts.PerRelease;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.Triple;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An AMDGPU processor with its features, under one operating system. */
public final class Gpu implements Subtarget {
    static final FactTable GPUS = new FactTable(Gpu.class, "gpus");
    static final FactTable FEATURES = new FactTable(Gpu.class, "features");

    private static final FactTable MODE_CLASSES = new FactTable(Gpu.class, "mode-classes");
    static final FactTable ARCHITECTURES = new FactTable(Gpu.class, "architectures");
    private static final PerRelease<Set<String>> KNOWN_FEATURES = new PerRelease<>() {
        @Override
        protected Set<String> read(Release release) {
            return Set.copyOf(FEATURES.keys(release));
        }
    };
    private static final List<String> GENERATIONS =
            List.of("southern-islands", "sea-islands", "volcanic-islands", "gfx9", "gfx10", "gfx11", "gfx12", "gfx13");
    private static final int FIRST_GENERATION = 6;
    private static final int USUAL_SIZES = 257;
    private static final String WAVE16 = "wavefrontsize16";
    private static final String WAVE32 = "wavefrontsize32";
    private static final String WAVE64 = "wavefrontsize64";

    private final Target target;
    private final Release release;
    private final String processor;
    private final String system;
    private final Set<String> features = new HashSet<>();
    private final Map<String, Boolean> answers = new ConcurrentHashMap<>();
    /** By bank and size. Threads that race find the same class. */
    private final @Nullable RegClass[][] usualClasses = new RegClass[Banks.values().length][USUAL_SIZES];

    private final int generation;
    private final boolean flatForGlobal;
    private final int waveSize;
    private final int encodingGroup;
    private final boolean replaysFaults;
    private final boolean correctsErrors;
    private final Interned<RegClass> operandClasses;
    private final Interned<Opcode> laneMaskOpcodes = new Interned<>() {
        @Override
        protected Opcode make(String stem) {
            return Opcodes.get(stem + "_B" + waveSize);
        }
    };
    private final Map<Class<?>, Object> tables = new ConcurrentHashMap<>();

    Gpu(Target target, String triple, String asked, String featureChanges) {
        this.target = target;
        release = target.release();
        processor = processorFor(release, Triple.normalized(triple).architecture(), asked);
        system = Triple.normalized(triple).system();
        String[] row = GPUS.row(release, processor.isEmpty() ? (isHsa() ? "generic-hsa" : "generic") : processor);
        if (row == null) {
            throw new InputError(
                    SourceLine.NONE,
                    "unknown GPU '" + processor + "'",
                    Spelling.hint("", processor, GPUS.keys(release)));
        }
        features.addAll(FactTable.list(row[4]));
        features.addAll(isHsa() ? FactTable.list(row[5]) : List.of());
        // A size that is asked for replaces the processor's own.
        for (String change : featureChanges.split(",", -1)) {
            if (change.contains("wavefrontsize") && !change.strip().startsWith("-")) {
                features.removeAll(List.of(WAVE32, WAVE64));
            }
        }
        for (String change : featureChanges.split(",", -1)) {
            apply(change.strip());
        }
        if (features.contains(WAVE16) || (features.contains(WAVE32) && features.contains(WAVE64))) {
            throw new InputError(
                    SourceLine.NONE,
                    "exactly one of " + WAVE32 + " and " + WAVE64 + " may be on",
                    "-mattr adds to a function's target-features; -mattr=+" + WAVE32 + ",-" + WAVE64
                            + " overrides them");
        }
        if (!features.contains("true16")) {
            features.remove("real-true16");
        }
        int newest = isHsa() && GENERATIONS.stream().noneMatch(features::contains) ? 1 : 0;
        for (int index = 0; index < GENERATIONS.size(); index++) {
            newest = features.contains(GENERATIONS.get(index)) ? index : newest;
        }
        generation = FIRST_GENERATION + newest;
        flatForGlobal = featureChanges.contains("flat-for-global")
                ? features.contains("flat-for-global")
                : generation >= 8 || (features.contains("flat-for-global") && features.contains("flat-address-space"));
        waveSize = features.contains(WAVE32) || (generation >= 10 && !features.contains(WAVE64)) ? 32 : 64;
        replaysFaults = features.contains("xnack-support")
                && (features.contains("xnack") || !featureChanges.contains("-xnack"));
        correctsErrors = features.contains("sramecc-support")
                && (features.contains("sramecc") || !featureChanges.contains("-sramecc"));
        encodingGroup = GenericFacts.groupNumber(row[1]);
        int mode = Integer.parseInt(row[waveSize == 32 ? 2 : 3]);
        operandClasses = new Interned<>() {
            @Override
            protected @Nullable RegClass make(String name) {
                return target.regClass(name.startsWith("#") ? MODE_CLASSES.require(release, name)[1 + mode] : name);
            }
        };
    }

    private static String processorFor(Release release, String architecture, String asked) {
        String[] row = ARCHITECTURES.row(release, architecture);
        if (row == null || row[1].equals("-")) {
            return asked;
        }
        List<String> allowed = FactTable.list(row[2]);
        if (!asked.isEmpty() && !allowed.contains(asked) && GPUS.row(release, asked) != null) {
            throw new InputError(
                    SourceLine.NONE,
                    "the GPU " + asked + " is no " + architecture,
                    "that triple takes " + String.join(", ", allowed));
        }
        return asked.isEmpty() ? row[1] : asked;
    }

    public static Gpu of(MachineFunction function) {
        return (Gpu) function.subtarget();
    }

    public static Gpu of(Instr instr) {
        return of(instr.function());
    }

    @Override
    public <T> T table(Class<T> kind, Function<Subtarget, T> maker) {
        Object known = tables.get(kind);
        return kind.cast(known != null ? known : tables.computeIfAbsent(kind, unused -> maker.apply(this)));
    }

    private void apply(String change) {
        if (change.isEmpty()) {
            return;
        }
        String name = change.startsWith("+") || change.startsWith("-") ? change.substring(1) : change;
        if (!isFeature(release, name)) {
            throw new InputError(
                    SourceLine.NONE, "unknown feature '" + name + "'", Spelling.hint("", name, FEATURES.keys(release)));
        }
        if (change.startsWith("-")) {
            disable(name);
            return;
        }
        enable(name);
    }

    private void enable(String feature) {
        features.add(feature);
        for (String implied : FactTable.list(FEATURES.require(release, feature)[1])) {
            enable(implied);
        }
    }

    // What implies the feature goes with it, but the processor stays of its generation.
    private void disable(String feature) {
        if (!features.remove(feature)) {
            return;
        }
        for (String other : List.copyOf(features)) {
            if (!GENERATIONS.contains(other)
                    && FactTable.list(FEATURES.require(release, other)[1]).contains(feature)) {
                disable(other);
            }
        }
    }

    /** Whether {@code -mattr} knows a feature of this name. */
    public static boolean isFeature(Release release, String name) {
        return KNOWN_FEATURES.in(release).contains(name);
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public String processor() {
        return processor.isEmpty() ? "generic" : processor;
    }

    @Override
    public boolean has(String feature) {
        Boolean known = answers.get(feature);
        if (known == null) {
            known = features.contains(feature);
            if (!known && !isFeature(release, feature) && FEATURES.firstWith(feature) == null) {
                throw new IllegalArgumentException("no feature is called " + feature);
            }
            answers.put(feature.intern(), known);
        }
        return known;
    }

    @Override
    public @Nullable RegClass operandClass(Opcode opcode, int index) {
        List<OpcodeInfo.OperandInfo> declared = opcode.info(release).operands();
        String name = index < declared.size() ? declared.get(index).className() : "";
        return name.isEmpty() ? null : operandClasses.find(name);
    }

    /** Returns 6 for Southern Islands, 7 for Sea Islands, 8 for Volcanic Islands, then 9 to 13. */
    public int generation() {
        return generation;
    }

    /** Whether the GPU's family has an encoding for the opcode. A feature may still be needed to use it. */
    public boolean encodes(Opcode opcode) {
        return opcode.info(release).isEncodedIn(encodingGroup);
    }

    /** Whether no GPU's family lacks an encoding, as for an opcode that none needs one for. */
    public boolean isEncodedByAll(Opcode opcode) {
        return opcode.info(release).encodings().equals(Generic.COPY.info().encodings());
    }

    /** Returns the opcode of this name, if the release has one. */
    public @Nullable Opcode opcode(String name) {
        return Opcodes.find(release, name);
    }

    public Release release() {
        return release;
    }

    public boolean isHsa() {
        return system.equals("amdhsa");
    }

    public boolean isPal() {
        return system.equals("amdpal");
    }

    public boolean isMesa() {
        return system.equals("mesa3d");
    }

    public int waveSize() {
        return waveSize;
    }

    public boolean isWave32() {
        return waveSize == 32;
    }

    /** Returns the part of exec that this wave size uses. */
    public Reg exec() {
        return isWave32() ? Registers.EXEC_LO : Registers.EXEC;
    }

    public Reg vcc() {
        return isWave32() ? Registers.VCC_LO : Registers.VCC;
    }

    /** Returns a scalar opcode on lane masks: {@code S_AND} gives {@code S_AND_B32} or {@code S_AND_B64}. */
    public Opcode laneMaskOpcode(String stem) {
        return laneMaskOpcodes.get(stem);
    }

    /** Returns the class of a boolean for each lane. */
    public RegClass boolClass() {
        return Objects.requireNonNull(classFor(Banks.SGPR, waveSize));
    }

    /** Returns the class of a lane mask that must not be exec itself. */
    public RegClass waveMaskClass() {
        return Objects.requireNonNull(classFor(Banks.VCC, 1));
    }

    /** Whether 16-bit values live in halves of vector registers. */
    public boolean usesTrue16() {
        return has("real-true16");
    }

    /** Whether global memory is reached by flat or global instructions and not through a buffer. */
    public boolean usesFlatForGlobal() {
        return flatForGlobal;
    }

    /** Whether stack memory is reached by scratch instructions and not through a buffer. */
    public boolean usesFlatScratch() {
        return has("architected-flat-scratch") || (has("enable-flat-scratch") && has("flat-scratch-insts"));
    }

    /** Whether an access may run again after a page fault (XNACK), so that it must not overwrite its address. */
    public boolean replaysFaults() {
        return replaysFaults;
    }

    /** Whether a load into half a register keeps the other half. Under error correction (SRAM ECC) it clears that. */
    public boolean loadsKeepOtherHalf() {
        return generation() >= 9 && !correctsErrors;
    }

    /** Whether buffer and image loads can return a status. Where they cannot, the bit chooses AGPRs. */
    public boolean hasTfe() {
        return !has("gfx90a-insts");
    }

    /** Returns the usual class of a value of this size on a bank, if there is one. */
    public @Nullable RegClass classFor(Banks bank, int bits) {
        if (bits >= USUAL_SIZES) {
            return findClass(bank, bits);
        }
        RegClass known = usualClasses[bank.ordinal()][bits];
        if (known == null) {
            known = findClass(bank, bits);
            usualClasses[bank.ordinal()][bits] = known;
        }
        return known;
    }

    private @Nullable RegClass findClass(Banks bank, int bits) {
        if (bank == Banks.VCC) {
            return RegClasses.get(isWave32() ? "sreg_32_xm0_xexec" : "sreg_64_xexec");
        }
        int size = Math.max(32, bits);
        if (bank == Banks.SGPR) {
            return target.regClass((size <= 64 ? "sreg_" : "sgpr_") + size);
        }
        if (size == 32) {
            return RegClasses.get(bank == Banks.AGPR ? "agpr_32" : bits <= 16 && usesTrue16() ? "vgpr_16" : "vgpr_32");
        }
        return target.regClass((bank == Banks.AGPR ? "areg_" : "vreg_") + size + (has("vgpr-align2") ? "_align2" : ""));
    }
}
