package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rule's expressions can see: the instruction, the processor, and what a match has bound. */
public final class Bindings {
    final Subtarget subtarget;
    final Stage stage;
    final PassOptions options;
    /** In a rule that names {@code bf16}, no other type stands for it. */
    boolean tellsBfloatApart;

    boolean matchedSplat;

    private @Nullable Query query;
    private @Nullable Map<Reg, KnownBits> knownBits;
    private final @Nullable Instr root;
    // A rule has few names, and a failed attempt takes back the last ones.
    private final List<String> names = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    public Bindings(Query query, Subtarget subtarget) {
        this(query, query.instr(), subtarget, Stage.LEGALIZER, PassOptions.DEFAULT);
    }

    public Bindings(Query query, Subtarget subtarget, Map<String, Object> variables) {
        this(query, subtarget);
        variables.forEach(this::bind);
    }

    public Bindings(Instr root, Stage stage, PassOptions options) {
        this(null, root, root.function().subtarget(), stage, options);
    }

    private Bindings(
            @Nullable Query query, @Nullable Instr root, Subtarget subtarget, Stage stage, PassOptions options) {
        this.query = query;
        this.root = root;
        this.subtarget = subtarget;
        this.stage = stage;
        this.options = options;
    }

    public Bindings tellingBfloatApart(boolean tells) {
        tellsBfloatApart = tells;
        return this;
    }

    public Query query() {
        if (query == null) {
            query = Query.of(root());
        }
        return query;
    }

    /** Returns the instruction in hand, which a made-up query lacks. */
    public Instr root() {
        if (root == null) {
            throw new Refusal("it needs an instruction");
        }
        return root;
    }

    public Subtarget subtarget() {
        return subtarget;
    }

    public Stage stage() {
        return stage;
    }

    /** LLVM's combiners go by their place in the pipeline, whatever the function says of itself. */
    public boolean isLegalized() {
        return switch (stage) {
            case PRE_COMBINER -> false;
            case POST_COMBINER, BANK_COMBINER -> true;
            default -> root().function().is(MachineFunction.Property.LEGALIZED);
        };
    }

    /** All the rules that are tried on one instruction share an answer. */
    public KnownBits knownBits(Reg reg) {
        if (knownBits == null) {
            knownBits = new HashMap<>();
        }
        return knownBits.computeIfAbsent(reg, unused -> bitQuery(reg).bits(reg));
    }

    BitQuery bitQuery(Reg reg) {
        Host host = Host.of(subtarget.target(), stage);
        return host == null ? BitQuery.about(reg) : host.bitQuery(stage, reg);
    }

    public PassOptions options() {
        return options;
    }

    /** Gives a value to a variable, or to a register by its name without the sigil. */
    public void bind(String name, Object value) {
        names.add(name);
        values.add(value);
    }

    @Nullable
    Object variable(String name) {
        return find(name, false);
    }

    public @Nullable Reg register(String name) {
        return (Reg) find(name, true);
    }

    private @Nullable Object find(String name, boolean isRegister) {
        for (int index = names.size() - 1; index >= 0; index--) {
            if (names.get(index).equals(name) && (values.get(index) instanceof Reg) == isRegister) {
                return values.get(index);
            }
        }
        return null;
    }

    /** Whether a vector of one constant stood for a constant. */
    public boolean matchedSplat() {
        return matchedSplat;
    }

    public Map<String, Object> variables() {
        Map<String, Object> variables = new HashMap<>();
        for (int index = 0; index < names.size(); index++) {
            if (!(values.get(index) instanceof Reg)) {
                variables.put(names.get(index), values.get(index));
            }
        }
        return variables;
    }

    int size() {
        return names.size();
    }

    void keepFirst(int count) {
        while (names.size() > count) {
            names.remove(names.size() - 1);
            values.remove(values.size() - 1);
        }
    }
}
