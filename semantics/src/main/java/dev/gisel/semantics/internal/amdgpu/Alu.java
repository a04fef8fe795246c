package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives an ALU instruction its meaning by its mnemonic: unit, operation and type. Intrinsics borrow a mnemonic. */
final class Alu {
    private static final Pattern ENCODING = Pattern.compile(
            "_(e32|e64|t16|fake16|opsel|gfx9|gfx11|pseudo|term|dpp|sdwa|gfx1250|IMM_PSEUDO|DPP_PSEUDO|PSEUDO)(?=_|$)");
    private static final Pattern MNEMONIC = Pattern.compile("([SV])_(S_|PK_)?(\\w+)_(BF(?!8)|[BIUF])(8|16|24|32|64)");
    private static final Map<String, Comparison> INTEGER_TESTS = Map.of(
            "EQ",
            Comparison.EQ,
            "NE",
            Comparison.NE,
            "LG",
            Comparison.NE,
            "LT",
            Comparison.SLT,
            "LE",
            Comparison.SLE,
            "GT",
            Comparison.SGT,
            "GE",
            Comparison.SGE);

    /** In the order of the predicates' codes. */
    private static final List<String> FLOAT_TESTS =
            List.of("F", "EQ", "GT", "GE", "LT", "LE", "LG", "O", "U", "NLG", "NLE", "NLT", "NGE", "NGT", "NEQ", "TRU");

    /** A # stands for the width of the first source. */
    private static final Map<String, String> BORROWED = table("""
            G_AMDGPU_FFBH_U32=FFBH_U# G_AMDGPU_FFBL_B32=FFBL_B# G_AMDGPU_RCP_IFLAG=RCP_IFLAG_F32 G_AMDGPU_FMED3=MED3_F# G_AMDGPU_SMED3=MED3_I#
            G_AMDGPU_SMIN3=MIN3_I# G_AMDGPU_SMAX3=MAX3_I# G_AMDGPU_UMIN3=MIN3_U# G_AMDGPU_UMAX3=MAX3_U# G_AMDGPU_FMIN3=MIN3_F#
            G_AMDGPU_FMAX3=MAX3_F# G_AMDGPU_FMINIMUM3=MINIMUM3_F# G_AMDGPU_FMAXIMUM3=MAXIMUM3_F# cvt.pkrtz=CVT_PKRTZ_F16_F32
            G_AMDGPU_UMED3=MED3_U# G_AMDGPU_CVT_PK_I16_I32=CVT_PK_I16_I32 G_AMDGPU_FMIN_LEGACY=MIN_LEGACY_F32 G_AMDGPU_FMAX_LEGACY=MAX_LEGACY_F32
            G_AMDGPU_MAD_U64_U32=MAD_U64_U32 G_AMDGPU_MAD_I64_I32=MAD_I64_I32 G_AMDGPU_S_MUL_U64_U32=MUL_U64_U32 G_AMDGPU_S_MUL_I64_I32=MUL_I64_I32
            G_AMDGPU_CVT_F32_UBYTE0=CVT_F32_UBYTE0 G_AMDGPU_CVT_F32_UBYTE1=CVT_F32_UBYTE1 G_AMDGPU_CVT_F32_UBYTE2=CVT_F32_UBYTE2
            G_AMDGPU_CVT_F32_UBYTE3=CVT_F32_UBYTE3 ubfe=BFE_U# sbfe=BFE_I# sffbh=FFBH_I32 perm=PERM_B32 alignbyte=ALIGNBYTE_B32
            mul.u24=MUL_U32_U24 mul.i24=MUL_I32_I24 mulhi.u24=MUL_HI_U32_U24 mulhi.i24=MUL_HI_I32_I24 mbcnt.lo=MBCNT_LO_U32_B32
            mbcnt.hi=MBCNT_HI_U32_B32 cvt.pk.i16=CVT_PK_I16_I32 cvt.pk.u16=CVT_PK_U16_U32 s.wqm=WQM_B# rcp=RCP_F# rsq=RSQ_F# sqrt=SQRT_F#
            exp2=EXP_F# log=LOG_F# sin=SIN_F# cos=COS_F# fract=FRACT_F# frexp.mant=FREXP_MANT_F# frexp.exp=FREXP_EXP_I32_F# fmed3=MED3_F#
            div.scale=DIV_SCALE_F# div.fmas=DIV_FMAS_F# div.fixup=DIV_FIXUP_F# trig.preop=TRIG_PREOP_F64
            fmul.legacy=MUL_LEGACY_F32 fmad.ftz=MAD_F# class=CMP_CLASS_F# sad.u8=SAD_U8 sad.u16=SAD_U16 sad.hi.u8=SAD_HI_U8 msad.u8=MSAD_U8
            qsad.pk.u16.u8=QSAD_PK_U16_U8 mqsad.pk.u16.u8=MQSAD_PK_U16_U8 mqsad.u32.u8=MQSAD_U32_U8 lerp=LERP_U8 cubeid=CUBEID_F32 cubema=CUBEMA_F32
            cubesc=CUBESC_F32 cubetc=CUBETC_F32 cvt.pknorm.i16=CVT_PKNORM_I16_F32 cvt.pknorm.u16=CVT_PKNORM_U16_F32 fma.legacy=FMA_LEGACY_F32
            s.bitreplicate=BITREPLICATE_B64_B32 s.quadmask=QUADMASK_B# bitop3=BITOP3_B# ashr.pk.i8.i32=ASHR_PK_I8_I32 ashr.pk.u8.i32=ASHR_PK_U8_I32
            add.min.i32=ADD_MIN_I32 add.min.u32=ADD_MIN_U32 add.max.i32=ADD_MAX_I32 add.max.u32=ADD_MAX_U32 pk.add.min.i16=PK_ADD_MIN_I16
            pk.add.min.u16=PK_ADD_MIN_U16 pk.add.max.i16=PK_ADD_MAX_I16 pk.add.max.u16=PK_ADD_MAX_U16""");

    private final String stem;
    private final boolean scalar;
    private final boolean packed;
    private final boolean bfloat;
    private final char kind;
    private final int width;
    private final boolean givesFloat;

    private Alu(Matcher mnemonic) {
        scalar = mnemonic.group(1).equals("S") || "S_".equals(mnemonic.group(2));
        packed = "PK_".equals(mnemonic.group(2));
        stem = mnemonic.group(3);
        bfloat = mnemonic.group(4).equals("BF");
        kind = bfloat ? 'F' : mnemonic.group(4).charAt(0);
        width = Integer.parseInt(mnemonic.group(5));
        givesFloat = stem.startsWith("CVT_")
                ? stem.startsWith("CVT_F")
                : kind == 'F' && !stem.startsWith("CMP_") && !stem.startsWith("FREXP_EXP") && !stem.startsWith("PACK_");
    }

    private static Map<String, String> table(String pairs) {
        return Stream.of(pairs.split("\\s+", -1))
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> "V_" + pair[1]));
    }

    static @Nullable Alu of(Instr instr) {
        String name = instr.isGeneric()
                ? BORROWED.get(AmdgpuModel.nameOf(instr))
                : ENCODING.matcher(instr.opcode().name()).replaceAll("");
        if (name == null) {
            return null;
        }
        // The intrinsics for 24 bits give all 48 of the product if their result has room.
        if (instr.isGeneric()
                && name.matches("V_MUL_[IU]32_[IU]24")
                && instr.type(0).size() == Long.SIZE) {
            name = name.replace("32", "64");
        }
        int firstSource = instr.defCount() + (instr.intrinsic() == null ? 0 : 1);
        String sized = name.endsWith("#") ? sized(name, instr.type(firstSource)) : name;
        Matcher mnemonic = MNEMONIC.matcher(sized.contains("UBYTE") ? sized + "_U32" : sized);
        return mnemonic.matches() ? new Alu(mnemonic) : null;
    }

    /** A pair is packed, and no mnemonic takes a longer vector. */
    private static String sized(String name, LLT type) {
        String sized = name.replace("#", Integer.toString(type.elementSize()));
        return type.count() == 2 ? sized.replace("V_", "V_PK_") : type.isVector() ? "" : sized;
    }

    boolean readsFloats() {
        return kind == 'F';
    }

    boolean computesWithFloats() {
        return kind == 'F' || stem.startsWith("CVT_F");
    }

    boolean isApproximate() {
        return kind == 'F' && Approximations.include(stem);
    }

    @Nullable
    Meaning meaning() {
        if (stem.endsWith("_SAVEEXEC")) {
            return saveExec(IntegerOperations.find(stem.replace("_SAVEEXEC", "")));
        }
        boolean compares = stem.startsWith("CMP_");
        Function<Sources, Value> operation = compares
                ? comparison(stem.substring("CMP_".length()))
                : packed && stem.equals("MOV")
                        ? Sources::moved
                        : kind == 'F' ? FloatOperations.find(stem) : IntegerOperations.find(stem);
        return meaning(operation == null ? MediaOperations.find(stem, kind == 'F') : operation, compares);
    }

    private @Nullable Meaning meaning(@Nullable Function<Sources, Value> operation, boolean compares) {
        if (operation == null) {
            return null;
        }
        Consumer<Lane> action = lane -> run(lane, operation, compares);
        return (wave, instr) -> {
            if (instr.isGeneric()) {
                Meaning.inEachLane(action).run(wave, instr);
            } else {
                Lane.run(wave, instr, scalar, action);
            }
        };
    }

    private @Nullable Function<Sources, Value> comparison(String test) {
        if (test.equals("CLASS")) {
            return x -> x.floats().isInClass(x.a(), x.integer(1, width == 16 ? 16 : 32));
        }
        Comparison comparison = kind == 'F' ? Comparison.ofCode(FLOAT_TESTS.indexOf(test)) : INTEGER_TESTS.get(test);
        if (comparison == null) {
            return null;
        }
        return x -> kind == 'F'
                ? x.floats().order().compare(comparison, x.a(), x.b())
                : Integers.compare(x.signed() ? comparison : comparison.unsigned(), x.a(), x.b());
    }

    private @Nullable Meaning saveExec(@Nullable Function<Sources, Value> operation) {
        boolean isKnown = List.of("AND", "OR", "XOR", "ANDN2").contains(stem.replace("_SAVEEXEC", ""));
        return operation == null || !isKnown
                ? null
                : (wave, instr) -> Lane.run(wave, instr, true, lane -> {
                    long source = Sources.read(lane, instr.operand(1), width).asLong();
                    long old = wave.exec();
                    lane.outWhole(instr.operand(0), Value.of(width, old));
                    wave.setExec(
                            stem.startsWith("ANDN2")
                                    ? source & ~old
                                    : stem.startsWith("AND")
                                            ? source & old
                                            : stem.startsWith("OR") ? source | old : source ^ old);
                    wave.write(Registers.SCC, 0, Value.of(wave.exec() != 0));
                });
    }

    private void run(Lane lane, Function<Sources, Value> operation, boolean compares) {
        Instr instr = lane.instr();
        // A selection takes the modifiers of floats.
        char sourceKind = stem.equals("CNDMASK") ? 'F' : kind;
        Sources sources = new Sources(lane, width, sourceKind, bfloat, packed ? Sources.Half.LOW : Sources.Half.WHOLE);
        Value result = modified(sources, operation.apply(sources));
        if (packed) {
            Sources high = new Sources(lane, width, sourceKind, bfloat, Sources.Half.HIGH);
            result = result.below(modified(high, operation.apply(high)));
        }
        Value carry = compares ? result : sources.carry();
        if (instr.isGeneric()) {
            lane.out(0, result.zext(instr.type(0).size()));
            if (instr.defCount() > 1 && carry != null) {
                lane.out(1, carry.zext(instr.type(1).size()));
            }
            return;
        }
        if (instr.operand("dpp_ctrl") != null
                && carry != null
                && (compares || !instr.info().implicitDefs().isEmpty() || instr.defCount() > 1)) {
            throw Undecided.notModelled("a lane mask that is computed through DPP");
        }
        if (stem.endsWith("_MIXLO") || stem.endsWith("_MIXHI")) {
            Value old = Sources.read(lane, Objects.requireNonNull(instr.operand("vdst_in")), 32);
            result = old.with(stem.endsWith("HI") ? 16 : 0, result);
        }
        if (!compares) {
            lane.outWhole(instr.operand(0), placed(lane, result));
        }
        for (int index = compares ? 0 : 1; index < instr.operandCount(); index++) {
            Operand operand = instr.operand(index);
            if (!operand.isDef()
                    || (operand.isImplicit()
                            && instr.info().implicitDefs().stream().noneMatch(operand.reg()::overlaps))) {
                continue;
            }
            if (operand.reg() == Registers.SCC) {
                lane.outWhole(operand, carry == null ? result.isZero().not() : carry);
            } else if (carry != null) {
                lane.outBit(operand, carry);
            }
        }
    }

    /** Returns the destination with a result in it, as the encoding says. */
    private Value placed(Lane lane, Value result) {
        Instr instr = lane.instr();
        if (instr.operand("dst_sel") != null) {
            return Sdwa.placed(lane, result);
        }
        Value whole = result.width() == 16 ? withHalf(lane, result) : result;
        if (instr.operand("dpp_ctrl") == null) {
            return whole;
        }
        Value old = Sources.read(
                lane,
                Operands.required(instr, instr.operand("old") == null ? "src2" : "old"),
                lane.wave().widthOf(instr.operand(0)));
        return Dpp.ofSelected(lane).writes() ? whole : old;
    }

    private Value withHalf(Lane lane, Value half) {
        Instr instr = lane.instr();
        Operand result = instr.operand(0);
        boolean goesHigh = !OpcodeKind.VOP3P.includes(instr.opcode())
                && instr.operand("op_sel") != null
                && Operands.hasModifier(lane, 0, Operands.SELECT_OTHER);
        if (goesHigh && lane.wave().widthOf(result) == 32) {
            return lane.wave().read(result.reg(), lane.index()).with(16, half);
        }
        return clearsHighHalf(instr) ? half.zext(32) : half;
    }

    // Later GPUs, and instructions that can choose a half, keep the other half; it is undefined in a new register.
    private boolean clearsHighHalf(Instr instr) {
        return scalar || (Gpu.of(instr).generation() < 10 && instr.operand("op_sel") == null);
    }

    private Value modified(Sources sources, Value result) {

        if (!givesFloat) {
            return result;
        }
        Value scaled = scaled(sources, result);
        return sources.clamps() ? sources.floats().order().clamp(scaled) : scaled;
    }

    /** Before GFX12, IEEE mode and output denormals each turn the output modifier off. It flushes, and gives no -0. */
    private static Value scaled(Sources sources, Value result) {
        long scale = Sources.immediate(sources.lane(), "omod", 3);
        Floats floats = sources.arithmetic();
        if (scale == 0) {
            return result;
        }
        Value isOff = Gpu.of(sources.lane().instr()).generation() < 12
                ? floats.ieee().or(floats.flushing(result.width()).outputs().not())
                : Value.FALSE;
        Value scaled =
                floats.flushingAll().mul(result, floats.constant(result.width(), scale == 3 ? 0.5 : 2.0 * scale));
        return isOff.select(result, floats.bitsOf(scaled).isZero().select(Floats.abs(scaled), scaled));
    }
}
