package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.facts.GenericFacts;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Limits;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Reads one operand. */
final class OperandParser {
    private static final Map<String, Integer> REGISTER_FLAGS = Map.of(
            "implicit",
            Operand.IMPLICIT,
            "implicit-def",
            Operand.IMPLICIT | Operand.DEF,
            "def",
            Operand.DEF,
            "dead",
            Operand.DEAD,
            "killed",
            Operand.KILLED,
            "undef",
            Operand.UNDEF,
            "internal",
            Operand.INTERNAL,
            "early-clobber",
            Operand.EARLY_CLOBBER,
            "debug-use",
            Operand.DEBUG_USE,
            "renamable",
            Operand.RENAMABLE);
    private static final Map<String, Comparison> COMPARISONS = new HashMap<>();

    static {
        for (Comparison comparison : Comparison.values()) {
            COMPARISONS.put(comparison.toString(), comparison);
        }
    }

    private final Scope scope;
    private final Target target;

    OperandParser(Scope scope) {
        this.scope = scope;
        this.target = scope.target();
    }

    /** Whether a register, or a flag of one, comes next. */
    static boolean seesRegister(Cursor in) {
        char first = in.peek();
        if (first < 'a' || first > 'z') {
            return first == '%' || first == '$' || (first == '_' && !IrText.isNamePart(in.peek(1)));
        }
        int start = in.position();
        boolean isFlag = REGISTER_FLAGS.containsKey(in.word());
        in.moveTo(start);
        return isFlag;
    }

    Operand register(Cursor in, int givenFlags) {
        int flags = givenFlags;
        while (in.peek() >= 'a' && in.peek() <= 'z') {
            int start = in.position();
            String word = in.word();
            Integer flag = REGISTER_FLAGS.get(word);
            if (flag == null) {
                throw in.unknown(start, "register flag", "", word, REGISTER_FLAGS.keySet());
            }
            flags |= flag;
        }
        Reg reg = scope.register(in);
        Operand operand = Operand.reg(reg, flags);
        if (in.accept('.')) {
            requireVirtual(in, reg, "a sub-register index");
            operand.setSubReg(subRegIndex(in));
        }
        if (in.peek(1) != ':' && in.accept(':')) {
            requireVirtual(in, reg, "a class or bank");
            int start = in.position();
            String name = in.word();
            String problem = scope.constrain(reg, name);
            if (!problem.isEmpty()) {
                throw in.error(start, problem, scope.classHint(name));
            }
        }
        while (in.accept('(')) {
            if (in.acceptWord("tied-def")) {
                operand.setTiedDef(in.number(Short.MAX_VALUE, "an operand's index"));
            } else {
                requireVirtual(in, reg, "a type");
                setType(in, reg);
            }
            in.expect(')');
        }
        return operand;
    }

    private static void requireVirtual(Cursor in, Reg reg, String what) {
        if (!reg.isVirtual()) {
            throw in.error("a physical register cannot have " + what);
        }
    }

    private void setType(Cursor in, Reg reg) {
        int start = in.position();
        LLT type = scope.type(in);
        if (reg.type().isValid() && (reg.type() != type.plain() || !Kinds.agree(Kinds.of(reg), type))) {
            throw in.error(
                    start,
                    "type mismatch: " + reg.asWritten() + " is " + type + " here, but was " + Kinds.of(reg) + " before",
                    "");
        }
        reg.setType(type);
    }

    private SubRegIndex subRegIndex(Cursor in) {
        int start = in.position();
        String name = in.word();
        SubRegIndex index = target.subRegIndex(name);
        if (index == null) {
            throw in.unknown(start, "sub-register index", "", name, target.names(Target.Vocabulary.SUBREGISTERS));
        }
        return index;
    }

    Operand operand(Cursor in) {
        int start = in.position();
        if (in.seesNumber()) {
            return Operand.imm(in.number());
        }
        switch (in.peek()) {
            case '%' -> {
                return Cursor.isDigit(in.peek(1)) ? register(in, 0) : percentOperand(in);
            }
            case '@' -> {
                return Operand.symbol(Operand.Kind.GLOBAL, scope.global(in), in.offset(), "");
            }
            case '&' -> {
                in.expect('&');
                return Operand.symbol(Operand.Kind.EXTERNAL_SYMBOL, "&" + in.name(), in.offset(), "");
            }
            case '!', '<' -> {
                return asWritten(metadata(in));
            }
            default -> {
                return seesRegister(in) ? register(in, 0) : keywordOperand(in, start, in.word());
            }
        }
    }

    private static Operand asWritten(String text) {
        return Operand.symbol(Operand.Kind.OTHER, text, 0, "");
    }

    /** Reads {@code !3}, {@code !{...}}, {@code !DIExpression(...)} or {@code <...>}. */
    static String metadata(Cursor in) {
        int start = in.position();
        if (in.accept('!')) {
            in.word();
        } else if (in.peek() != '<') {
            throw in.expected("metadata");
        }
        if (in.peek() == '(' || in.peek() == '<' || (in.peek() == '{' && in.peek(-1) == '!')) {
            in.skipBracketed();
        }
        return in.since(start);
    }

    private Operand percentOperand(Cursor in) {
        int start = in.position();
        if (in.sees("%bb.")) {
            return Operand.of(scope.block(in));
        } else if (in.accept("%subreg.")) {
            return Operand.of(subRegIndex(in));
        } else if (in.sees("%stack.") || in.sees("%fixed-stack.")) {
            return Operand.symbol(Operand.Kind.FRAME_INDEX, scope.frameIndex(in), 0, "");
        } else if (in.accept("%const.") || in.accept("%jump-table.")) {
            in.number();
            return Operand.symbol(Operand.Kind.OTHER, in.since(start), in.offset(), "");
        }
        return register(in, 0);
    }

    private Operand keywordOperand(Cursor in, int start, String word) {
        return switch (word) {
            case "intrinsic" -> intrinsic(in);
            case "intpred", "floatpred" -> comparison(in, start, word);
            case "half" -> floatConstant(in, FloatFormat.HALF);
            case "bfloat" -> floatConstant(in, FloatFormat.BFLOAT);
            case "float" -> floatConstant(in, FloatFormat.FLOAT);
            case "double" -> floatConstant(in, FloatFormat.DOUBLE);
            case "fp128", "x86_fp80", "ppc_fp128" -> throw in.error(start, word + " constants are not supported", "");
            case "shufflemask" -> shuffleMask(in);
            case "target-flags" -> flagged(in);
            case "blockaddress", "CustomRegMask", "liveout", "target-index", "dbg-instr-ref", "lanemask" -> {
                in.skipBracketed();
                yield Operand.symbol(Operand.Kind.OTHER, in.since(start), in.offset(), "");
            }
            default -> {
                if (word.length() > 1 && "isp".indexOf(word.charAt(0)) >= 0 && Cursor.isDigit(word.charAt(1))) {
                    in.moveTo(start + 1);
                    yield intConstant(in);
                }
                if (target.names(Target.Vocabulary.REGISTER_MASKS).contains(word)) {
                    yield Operand.symbol(Operand.Kind.REGISTER_MASK, word, 0, "");
                }
                throw in.error(
                        start,
                        "expected an operand",
                        target.register(word) == null ? "" : "did you mean '$" + word + "'?");
            }
        };
    }

    private Operand intrinsic(Cursor in) {
        in.expect('(');
        int start = in.position();
        in.expect('@');
        String name = in.word();
        in.expect(')');
        // An overloaded intrinsic may be written with its type suffixes.
        for (String stem = name; stem.indexOf('.') > 0; stem = stem.substring(0, stem.lastIndexOf('.'))) {
            Intrinsic intrinsic = target.intrinsic(stem);
            intrinsic = intrinsic == null ? GenericFacts.intrinsics().find(target.release(), stem) : intrinsic;
            if (intrinsic != null) {
                return Operand.of(intrinsic);
            }
            if (!stem.matches(".*\\.(v[0-9]+)?(i|f|bf|p)[0-9]+")) {
                break;
            }
        }
        Predicate<Release> has = other -> target.in(other).intrinsic(name) != null;
        if (Release.ALL.stream().anyMatch(has)) {
            throw Dialects.notIn(target.release(), has, in, start, name);
        }
        List<String> known = new ArrayList<>(target.names(Target.Vocabulary.INTRINSICS));
        known.addAll(GenericFacts.intrinsics().names(target.release()));
        throw in.unknown(start, "intrinsic", "@", name, known);
    }

    private static Operand comparison(Cursor in, int start, String keyword) {
        in.expect('(');
        String written = keyword + "(" + in.word() + ")";
        in.expect(')');
        Comparison comparison = COMPARISONS.get(written);
        if (comparison == null) {
            throw in.unknown(start, "predicate", "", written, new TreeSet<>(COMPARISONS.keySet()));
        }
        return Operand.of(comparison);
    }

    private static Operand intConstant(Cursor in) {
        int width = in.number(Limits.TYPE_BITS, "the width of a constant");
        if (in.acceptWord("true")) {
            return Operand.of(Bits.of(width, 1));
        }
        return Operand.of(in.acceptWord("false") ? Bits.zero(width) : Bits.of(width, in.bigNumber()));
    }

    private Operand floatConstant(Cursor in, FloatFormat format) {
        return Operand.of(FloatParser.parse(in, format, target.release()));
    }

    private static Operand shuffleMask(Cursor in) {
        List<Integer> elements = new ArrayList<>();
        in.expect('(');
        do {
            elements.add(
                    in.acceptWord("undef") || in.acceptWord("-1")
                            ? -1
                            : in.number(2 * Limits.VECTOR_ELEMENTS, "a mask element"));
        } while (in.accept(','));
        in.expect(')');
        return Operand.shuffleMask(elements.stream().mapToInt(Integer::intValue).toArray());
    }

    private Operand flagged(Cursor in) {
        in.expect('(');
        int start = in.position();
        String flag = in.word();
        List<String> known = target.names(Target.Vocabulary.OPERAND_FLAGS);
        if (!known.contains(flag)) {
            throw in.unknown(start, "target flag", "", flag, known);
        }
        in.expect(')');
        if (in.sees("target-flags")) {
            throw in.expected("an operand");
        }
        Operand operand = operand(in);
        operand.setTargetFlag(flag);
        return operand;
    }
}
