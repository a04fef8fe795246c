package dev.gisel.gmir.internal.r600;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A GPU with Evergreen's instructions. Without a name it is llc's default, which has older ones: it can only be read. */
public final class R600Gpu implements Subtarget {
    static final FactTable FEATURES = R600Facts.table("features");

    private static final FactTable GPUS = R600Facts.table("gpus");
    private static final String DEFAULT = "r600";

    private final Target target;
    private final String processor;
    private final Set<String> features = new HashSet<>();
    private final Map<Class<?>, Object> tables = new ConcurrentHashMap<>();

    R600Gpu(Target target, String asked, String changes) {
        this.target = target;
        processor = asked.isEmpty() ? DEFAULT : asked;
        if (GPUS.row(R600Facts.RELEASE, processor) == null) {
            throw new InputError(SourceLine.NONE, "unknown GPU '" + asked + "'", Spelling.hint("", asked, names()));
        }
        features.addAll(listed(GPUS, processor));
        for (String change : changes.split(",", 0)) {
            String name = change.replaceFirst("^[-+]", "");
            if (change.startsWith("-")) {
                features.removeIf(
                        each -> each.equals(name) || listed(FEATURES, each).contains(name));
            } else if (!name.isEmpty()) {
                features.add(name);
                features.addAll(listed(FEATURES, name));
            }
        }
        if (!asked.isEmpty()) {
            requireEvergreen(this);
        }
    }

    private static List<String> listed(FactTable table, String key) {
        String[] row = table.row(R600Facts.RELEASE, key);
        if (row == null) {
            throw new InputError(SourceLine.NONE, "unknown feature '" + key + "'");
        }
        return FactTable.list(row[1]);
    }

    private static boolean isEvergreen(Predicate<String> has) {
        return (has.test("evergreen") || has.test("northern-islands")) && !has.test("caymanISA");
    }

    static List<String> names() {
        return GPUS.keys(R600Facts.RELEASE).stream()
                .filter(name -> isEvergreen(listed(GPUS, name)::contains))
                .toList();
    }

    /** Refuses a GPU that would take Evergreen's instructions for others. */
    public static void requireEvergreen(Subtarget gpu) {
        if (!isEvergreen(gpu::has)) {
            throw new InputError(
                    SourceLine.NONE,
                    "the GPU " + gpu.processor()
                            + " does not have Evergreen's instructions, and gisel knows no others of r600",
                    "-mcpu takes " + String.join(", ", names()));
        }
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public String processor() {
        return processor;
    }

    @Override
    public boolean has(String feature) {
        return features.contains(feature);
    }

    @Override
    public <T> T table(Class<T> kind, Function<Subtarget, T> maker) {
        return kind.cast(tables.computeIfAbsent(kind, unused -> maker.apply(this)));
    }

    @Override
    public @Nullable RegClass operandClass(Opcode opcode, int index) {
        List<OpcodeInfo.OperandInfo> operands = opcode.info().operands();
        String name = index < operands.size() ? operands.get(index).className() : "";
        return name.isEmpty() ? null : R600Facts.CLASSES.find(name);
    }
}
