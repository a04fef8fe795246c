package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rule's expressions can see: the instruction, the processor, and what a match has bound. */
public final class Bindings {
    private record Known(Reg reg, KnownBits bits) {}

    final Subtarget subtarget;
    final Stage stage;
    final PassOptions options;
    final boolean throughCopies;
    /** In a rule that names {@code bf16}, no other type stands for it. */
    boolean tellsBfloatApart;

    boolean matchedSplat;

    private @Nullable Query query;
    private @Nullable List<Known> knownBits;
    private @Nullable Instr root;
    private @Nullable Vocabulary vocabulary;
    private long feeders;
    // A rule has few names, and a failed attempt takes back the last ones.
    private String[] names = new String[8];
    private Object[] values = new Object[8];
    private int count;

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
        throughCopies = stage.hasBanks();
    }

    /** Forgets all, and takes another instruction of the same function in hand. */
    void turnTo(Instr instr) {
        root = instr;
        query = null;
        knownBits = null;
        feeders = 0;
        count = 0;
    }

    /** Returns the bits of the opcodes that the root's sources come from. */
    long feeders() {
        if (feeders == 0) {
            Instr instr = root();
            // A bit too many does no harm, and tells that this is worked out.
            feeders = 1;
            for (int index = 0; index < instr.operandCount(); index++) {
                if (instr.operand(index).isVirtualReg() && !instr.operand(index).isDef()) {
                    feeders |= bitsOf(instr.reg(index).def());
                    feeders |= throughCopies ? bitsOf(Producers.of(instr.reg(index), true)) : 0;
                }
            }
        }
        return feeders;
    }

    private static long bitsOf(@Nullable Instr def) {
        if (def != null && def.is(Generic.G_BUILD_VECTOR)) {
            return Template.bitOf(def.opcode())
                    | Template.bitOf(Generic.G_CONSTANT)
                    | Template.bitOf(Generic.G_FCONSTANT);
        }
        return def == null ? 0 : Template.bitOf(def.generic());
    }

    Vocabulary vocabulary() {
        if (vocabulary == null) {
            vocabulary = Vocabulary.of(subtarget, stage);
        }
        return vocabulary;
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
            knownBits = new ArrayList<>(4);
        }
        for (int index = 0; index < knownBits.size(); index++) {
            if (knownBits.get(index).reg == reg) {
                return knownBits.get(index).bits;
            }
        }
        KnownBits bits = bitQuery(reg).bits(reg);
        knownBits.add(new Known(reg, bits));
        return bits;
    }

    BitQuery bitQuery(Reg reg) {
        Host host = vocabulary().host();
        return host == null ? BitQuery.about(reg) : host.bitQuery(stage, reg);
    }

    public PassOptions options() {
        return options;
    }

    /** Gives a value to a variable, or to a register by its name without the sigil. */
    public void bind(String name, Object value) {
        if (count == names.length) {
            names = Arrays.copyOf(names, 2 * count);
            values = Arrays.copyOf(values, 2 * count);
        }
        names[count] = name;
        values[count++] = value;
    }

    Reg registerAt(int place) {
        return (Reg) values[place];
    }

    @Nullable
    Object variable(String name) {
        return find(name, false);
    }

    public @Nullable Reg register(String name) {
        return (Reg) find(name, true);
    }

    private @Nullable Object find(String name, boolean isRegister) {
        int hash = name.hashCode();
        for (int index = count - 1; index >= 0; index--) {
            if (names[index].hashCode() == hash
                    && names[index].equals(name)
                    && (values[index] instanceof Reg) == isRegister) {
                return values[index];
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
        for (int index = 0; index < count; index++) {
            if (!(values[index] instanceof Reg)) {
                variables.put(names[index], values[index]);
            }
        }
        return variables;
    }

    int size() {
        return count;
    }

    void keepFirst(int kept) {
        count = kept;
    }
}
