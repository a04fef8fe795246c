package dev.gisel.gmir.internal.r600;

import dev.gisel.gmir.internal.facts.ClassOrder;
import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.GenericFacts;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.facts.MachineOpcode;
import dev.gisel.gmir.internal.facts.PerRelease;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** R600's opcodes, registers, classes and sub-register indices by name. */
public final class R600Facts {
    static final Release RELEASE = Release.LLVM_22;
    static final FactTable OPCODE_TABLE = table("opcodes");
    static final FactTable NAMED_REGISTERS = table("registers");
    static final FactTable CLASS_TABLE = table("classes");
    static final FactTable PART_TABLE = table("subregisters");

    private static final FactTable LISTS = table("lists");
    private static final List<Span.Run> TEMPORARIES = FactTable.runs(LISTS.require(RELEASE, "numbered-registers")[1]);
    private static final Pattern TEMPORARY = Pattern.compile("t(0|[1-9][0-9]{0,2})_(x|y|z|w|xy|xyzw)");
    private static final String CHANNELS = "xyzw";

    static final ClassOrder ORDER =
            new ClassOrder(RELEASE, CLASS_TABLE, FactTable.list(LISTS.require(RELEASE, "class-order")[1]));

    public static final Interned<Reg> REGISTERS = new Interned<>() {
        @Override
        protected @Nullable Reg make(String name) {
            Span span = NAMED_REGISTERS.row(RELEASE, name) == null ? spanOfTemporary(name) : new Span(name, 0, 32);
            return span == null ? null : Reg.physical(name, span);
        }
    };
    public static final Interned<Opcode> OPCODES = rowsOf(OPCODE_TABLE, R600Facts::opcode);
    public static final Interned<RegClass> CLASSES = rowsOf(CLASS_TABLE, row -> new RegClass(row, ORDER, List.of()));
    public static final Interned<SubRegIndex> PARTS = rowsOf(
            PART_TABLE,
            row -> new SubRegIndex(
                    row[0], Integer.parseInt(row[1]), Integer.parseInt(row[2]), Integer.parseInt(row[3])));

    /** In so many temporaries, the first two channels can be a virtual register's home. */
    public static final int PAIRED_TEMPORARIES = 64;

    /** The source that reads an instruction's own {@code literal} operand. */
    public static final Reg LITERAL = REGISTERS.get("alu_literal_x");

    /** The value of {@code pred_sel} under which an instruction always runs. */
    public static final Reg UNPREDICATED = REGISTERS.get("pred_sel_off");

    /** The sources that are constants, by their bits. */
    public static final Map<Integer, Reg> INLINE_CONSTANTS = Map.of(
            0,
            REGISTERS.get("zero"),
            1,
            REGISTERS.get("one_int"),
            Float.floatToIntBits(0.5f),
            REGISTERS.get("half"),
            Float.floatToIntBits(1),
            REGISTERS.get("one"));

    private R600Facts() {}

    static FactTable table(String name) {
        return new FactTable(R600Facts.class, name);
    }

    private static <T> Interned<T> rowsOf(FactTable table, Function<String[], T> maker) {
        return new Interned<>() {
            @Override
            protected @Nullable T make(String name) {
                String[] row = table.row(RELEASE, name);
                return row == null ? null : maker.apply(row);
            }
        };
    }

    private static Opcode opcode(String[] row) {
        return new MachineOpcode(row[0], new PerRelease<>() {
            @Override
            protected OpcodeInfo read(Release release) {
                return GenericFacts.opcodeInfo(row, registers(row[6]), registers(row[7]));
            }
        });
    }

    private static List<Reg> registers(String field) {
        return FactTable.list(field).stream().map(REGISTERS::get).toList();
    }

    private static @Nullable Span spanOfTemporary(String name) {
        Matcher parts = TEMPORARY.matcher(name);
        if (!parts.matches()) {
            return null;
        }
        int dword = CHANNELS.length() * Integer.parseInt(parts.group(1)) + CHANNELS.indexOf(parts.group(2));
        Span span = new Span("t", 32 * dword, 32 * parts.group(2).length());
        return TEMPORARIES.stream().anyMatch(run -> run.has(span)) ? span : null;
    }

    public static boolean isTemporary(Reg physical) {
        return physical.span().file().equals("t");
    }

    /** Returns the temporary of one, two or four channels that starts at a dword of the file. */
    public static Reg temporary(int firstDword, int dwords) {
        int channel = firstDword % CHANNELS.length();
        return REGISTERS.get(
                "t" + firstDword / CHANNELS.length() + "_" + CHANNELS.substring(channel, channel + dwords));
    }

    static List<String> registerNames() {
        List<String> names = new ArrayList<>(NAMED_REGISTERS.keys(RELEASE));
        for (Span.Run run : TEMPORARIES) {
            for (int offset = run.first(); offset <= run.last(); offset += run.step()) {
                names.add(temporary(offset / 32, run.size() / 32).name());
            }
        }
        return names;
    }
}
