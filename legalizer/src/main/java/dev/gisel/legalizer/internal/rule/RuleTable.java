package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.internal.ir.Generic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A processor's built-in rules. To start fast, it asks one family after another only until it has the wanted ones. */
public final class RuleTable implements RuleSource {
    private static final Rule[] NO_RULES = {};

    /** Its final field lets threads share it without a lock. */
    private static final class Ready {
        final Rule[] rules;

        Ready(Rule[] rules) {
            this.rules = rules;
        }
    }

    private final @Nullable Ready[] ofOpcodes = new Ready[Generic.values().length];
    private final Families<RuleTable> opcodeFamilies;
    private final Families<RuleTable> intrinsicFamilies;
    private final Map<String, Rule[]> ready = new ConcurrentHashMap<>();
    private final Map<Object, RuleList> lists = new HashMap<>();
    private final Map<Generic, RuleList> leading = new EnumMap<>(Generic.class);
    private final Map<String, RuleList> byPrefix = new LinkedHashMap<>();
    private final @Nullable List<String> places;
    private final Rule[] anyIntrinsic;
    private int nextOpcodeFamily;
    private int nextIntrinsicFamily;
    private Families<RuleTable> defining;
    private int definingNumber;
    private int rulesOfFamily;

    public RuleTable(Families<RuleTable> opcodeFamilies, Families<RuleTable> intrinsicFamilies) {
        this(opcodeFamilies, intrinsicFamilies, null);
    }

    private RuleTable(
            Families<RuleTable> opcodeFamilies, Families<RuleTable> intrinsicFamilies, @Nullable List<String> places) {
        this.opcodeFamilies = opcodeFamilies;
        this.intrinsicFamilies = intrinsicFamilies;
        this.places = places;
        defining = opcodeFamilies;
        anyIntrinsic = new Rule[] {new Rule("plain-intrinsic", Condition.ALWAYS, Action.LEGAL, null, null, () -> "")};
    }

    /** Starts the rules of opcodes, which no other list may have. */
    public RuleList of(Generic... opcodes) {
        return listFor(Arrays.asList(opcodes));
    }

    /** Starts rules that are tried before those of the opcodes' own lists, which this or a later family has. */
    public RuleList before(Generic... opcodes) {
        RuleList list = new RuleList(this);
        for (Generic opcode : opcodes) {
            leading.put(opcode, list);
        }
        return list;
    }

    /** Starts the rules of intrinsics, by their full names. */
    public RuleList ofIntrinsics(String... names) {
        return listFor(Arrays.asList(names));
    }

    /** Starts the rules of those intrinsics with a prefix that neither this family nor an earlier one names. */
    public RuleList ofIntrinsicsStartingWith(String prefix) {
        RuleList list = new RuleList(this);
        byPrefix.put(prefix, list);
        return list;
    }

    private RuleList listFor(List<?> keys) {
        RuleList list = new RuleList(this);
        for (Object key : keys) {
            if (lists.put(key, list) != null) {
                throw new IllegalStateException(key + " has two lists of rules");
            }
        }
        return list;
    }

    @Override
    public Rule[] rulesFor(Generic opcode, String intrinsic) {
        if (intrinsic.isEmpty()) {
            Ready known = ofOpcodes[opcode.ordinal()];
            if (known == null) {
                known = new Ready(load(opcode));
                ofOpcodes[opcode.ordinal()] = known;
            }
            return known.rules;
        }
        Rule[] rules = ready.get(intrinsic);
        return rules != null ? rules : load(intrinsic);
    }

    private synchronized Rule[] load(Generic opcode) {
        while (!lists.containsKey(opcode) && define(opcodeFamilies, nextOpcodeFamily)) {
            nextOpcodeFamily++;
        }
        RuleList own = lists.get(opcode);
        RuleList first = leading.get(opcode);
        return own == null ? NO_RULES : (first == null ? own : first.followedBy(own)).rules();
    }

    private synchronized Rule[] load(String intrinsic) {
        while (listOf(intrinsic) == null && define(intrinsicFamilies, nextIntrinsicFamily)) {
            nextIntrinsicFamily++;
        }
        RuleList list = listOf(intrinsic);
        Rule[] rules = list == null ? anyIntrinsic : list.rules();
        ready.put(intrinsic, rules);
        return rules;
    }

    @Override
    public synchronized Set<String> names() {
        load(Generic.OTHER);
        load("");
        List<RuleList> all = new ArrayList<>(lists.values());
        all.addAll(byPrefix.values());
        all.addAll(leading.values());
        Set<String> names = new HashSet<>(Set.of(anyIntrinsic[0].name()));
        for (RuleList list : all) {
            for (Rule rule : list.rules()) {
                names.add(rule.name());
            }
        }
        return names;
    }

    private @Nullable RuleList listOf(String intrinsic) {
        if (lists.containsKey(intrinsic)) {
            return lists.get(intrinsic);
        }
        for (Map.Entry<String, RuleList> entry : byPrefix.entrySet()) {
            if (intrinsic.startsWith(entry.getKey())) {
                return entry.getValue();
            }
        }
        return null;
    }

    private boolean define(Families<RuleTable> families, int number) {
        defining = families;
        definingNumber = number;
        rulesOfFamily = 0;
        return families.define(number, this);
    }

    /** A stack walk for each rule would slow every start, so a rule that is asked has its family defined once more. */
    Supplier<String> nextPlace() {
        if (places != null) {
            places.add(CallerPlace.outside(RuleTable.class.getPackageName()));
        }
        return new Place(defining, definingNumber, rulesOfFamily++);
    }

    private static final class Place implements Supplier<String> {
        private final Families<RuleTable> families;
        private final int family;
        private final int rule;
        private @Nullable String found;

        Place(Families<RuleTable> families, int family, int rule) {
            this.families = families;
            this.family = family;
            this.rule = rule;
        }

        @Override
        public String get() {
            if (found == null) {
                List<String> places = new ArrayList<>();
                families.define(family, new RuleTable(families, families, places));
                found = places.get(rule);
            }
            return found;
        }
    }
}
