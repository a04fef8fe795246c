package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Limits;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Reads a memory operand, such as {@code (load (s32) from %ir.p, addrspace 1)}. */
final class AccessParser {
    private static final Map<String, Integer> FLAGS = Map.of(
            "volatile",
            MemOperand.VOLATILE,
            "non-temporal",
            MemOperand.NON_TEMPORAL,
            "dereferenceable",
            MemOperand.DEREFERENCEABLE,
            "invariant",
            MemOperand.INVARIANT,
            "load",
            MemOperand.LOAD,
            "store",
            MemOperand.STORE);
    private static final List<String> ORDERINGS =
            List.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");
    private static final List<String> ALIAS_KINDS = List.of("!tbaa", "!alias.scope", "!noalias", "!noalias.addrspace");

    private final Scope scope;
    private final Cursor in;
    private final List<String> targetFlags = new ArrayList<>(0);
    private final String[] aliasInfo = {"", "", "", ""};
    private String range = "";
    private String base = "";
    private long offset;
    private long baseAlign;
    private int addressSpace = -1;

    private AccessParser(Scope scope, Cursor in) {
        this.scope = scope;
        this.in = in;
    }

    static MemOperand parse(Scope scope, Cursor in) {
        return new AccessParser(scope, in).access();
    }

    private MemOperand access() {
        in.expect('(');
        int flags = flags();
        String syncScope = "";
        if (in.acceptWord("syncscope")) {
            in.expect('(');
            syncScope = IrText.nameAt(in.name(), 0);
            in.expect(')');
        }
        MemOperand.Atomicity atomicity = new MemOperand.Atomicity(syncScope, ordering(), ordering());
        LLT type = type();
        baseAlign = type.bytes() <= 1 ? 1 : Long.highestOneBit(type.bytes() - 1) << 1;
        int basePosition = in.position();
        if (in.acceptWord("from") || in.acceptWord("into") || in.acceptWord("on")) {
            basePosition = in.position();
            base = base();
            offset = in.offset();
        }
        while (in.accept(',')) {
            detail();
        }
        in.expect(')');
        MemOperand.Pointer pointer = new MemOperand.Pointer(
                base, offset, addressSpace >= 0 ? addressSpace : impliedAddressSpace(basePosition));
        return new MemOperand(
                flags,
                List.copyOf(targetFlags),
                atomicity,
                type,
                pointer,
                baseAlign,
                String.join("", aliasInfo),
                range);
    }

    private int flags() {
        int flags = 0;
        while (true) {
            int start = in.position();
            if (in.peek() == '"') {
                addTargetFlag(start, IrText.nameAt(in.name(), 0));
                continue;
            }
            Integer flag = FLAGS.get(in.word());
            if (flag == null) {
                in.moveTo(start);
                break;
            }
            flags |= flag;
        }
        if ((flags & (MemOperand.LOAD | MemOperand.STORE)) == 0) {
            throw in.expected("'load' or 'store'");
        }
        return flags;
    }

    private void addTargetFlag(int position, String flag) {
        List<String> known = scope.target().names(Target.Vocabulary.MEMORY_FLAGS);
        if (!known.contains(flag)) {
            throw in.unknown(position, "memory flag", "", flag, known);
        }
        targetFlags.add(flag);
        targetFlags.sort(Comparator.comparingInt(known::indexOf));
    }

    private String ordering() {
        for (String ordering : ORDERINGS) {
            if (in.acceptWord(ordering)) {
                return ordering;
            }
        }
        return "";
    }

    private LLT type() {
        if (in.acceptWord("unknown-size")) {
            return LLT.NONE;
        }
        if (in.seesNumber()) {
            return LLT.scalar(8 * in.number(Limits.TYPE_BITS / 8, "the size of an access"));
        }
        if (!in.accept('(')) {
            throw in.expected("the accessed type, such as (s32)");
        }
        LLT type = scope.type(in);
        in.expect(')');
        return type;
    }

    private String base() {
        int start = in.position();
        if (in.acceptWord("unknown-address")) {
            return "";
        } else if (in.sees("%stack.") || in.sees("%fixed-stack.")) {
            return scope.frameIndex(in);
        } else if (in.peek() == '@') {
            return scope.global(in);
        } else if (in.peek() == '`') {
            in.skipQuoted('`');
        } else if (in.accept("%ir.") || in.acceptWord("custom")) {
            in.name();
        } else if (in.acceptWord("call-entry")) {
            in.moveTo(in.position() + (in.peek() == '@' || in.peek() == '&' ? 1 : 0));
            in.name();
        } else if (!in.acceptWord("stack")
                && !in.acceptWord("got")
                && !in.acceptWord("jump-table")
                && !in.acceptWord("constant-pool")) {
            throw in.expected("what is accessed, such as %ir.pointer");
        }
        return in.since(start);
    }

    private int impliedAddressSpace(int position) {
        IrFunction function = scope.function().ir();
        if (base.isEmpty()) {
            return 0;
        } else if (base.startsWith("%ir.")) {
            int found = function.addressSpaceOf(IrText.nameAt(base, "%ir.".length()));
            if (found < 0) {
                throw in.error(position, "the IR function has no value " + base, "");
            }
            return found;
        } else if (base.startsWith("@")) {
            return function.module().global(base).addressSpace();
        }
        return base.startsWith("`")
                ? IrText.addressSpaceIn(base.substring(1))
                : scope.target().addressSpaceOf(base);
    }

    private void detail() {
        int start = in.position();
        String keyword = (in.accept('!') ? "!" : "") + in.word();
        switch (keyword) {
            case "align", "basealign" -> {
                baseAlign = in.number();
                if (Long.bitCount(baseAlign) != 1 || baseAlign < 0) {
                    throw in.error(start, "an alignment must be a power of two", "");
                }
                if (keyword.equals("align") && offset % baseAlign != 0) {
                    throw in.error(
                            start,
                            "the offset " + offset + " breaks this alignment",
                            "'basealign' gives the alignment before the offset");
                }
            }
            case "addrspace" -> addressSpace = in.number(Limits.ADDRESS_SPACE, "an address space");
            case "!range" -> range = OperandParser.metadata(in);
            default -> {
                if (!ALIAS_KINDS.contains(keyword)) {
                    throw in.error(
                            start,
                            "expected 'align', 'addrspace' or metadata",
                            Spelling.hint("", keyword, List.of("align", "basealign", "addrspace")));
                }
                aliasInfo[ALIAS_KINDS.indexOf(keyword)] = ", " + keyword + " " + OperandParser.metadata(in);
            }
        }
    }
}
