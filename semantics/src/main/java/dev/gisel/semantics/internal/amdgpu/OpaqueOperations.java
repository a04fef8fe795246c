package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The opaque instructions that an intrinsic and an opcode spell with the same operands. */
final class OpaqueOperations {
    private enum Kind {
        /** A function of one lane's operands. */
        LANE,
        /** A function of all running lanes' operands. */
        WAVE,
        /** An event, with a result for each lane. */
        EVENT,
        /** An event, with one result for the wave. */
        QUERY
    }

    /**
     * Each row has a kind, the intrinsic, the opcodes, and where those have the intrinsic's operands: under a name, at a
     * position, in {@code m0}, or in {@code m0} with an offset as a {@code pointer} or the number of a {@code resource}. A ^
     * marks a scalar, and a colon gives the bits that count.
     */
    private static final List<Row> ROWS = """
            LANE interp.p1 V_INTERP_P1_F32(_16bank)? 1 3 2 ^m0
            LANE interp.p2 V_INTERP_P2_F32 1 2 4 3 ^m0
            LANE interp.mov V_INTERP_MOV_F32 1 3 2 ^m0
            LANE lds.param.load L?DS_PARAM_LOAD attrchan attr ^m0
            LANE lds.direct.load L?DS_DIRECT_LOAD ^m0
            WAVE interp.inreg.p10 V_INTERP_P10_F32_inreg src0 src1 src2
            WAVE interp.inreg.p2 V_INTERP_P2_F32_inreg src0 src1 src2
            LANE dot4.f32.fp8.fp8 V_DOT4_F32_FP8_FP8 src0 src1 src2
            LANE dot4.f32.fp8.bf8 V_DOT4_F32_FP8_BF8 src0 src1 src2
            LANE dot4.f32.bf8.fp8 V_DOT4_F32_BF8_FP8 src0 src1 src2
            LANE dot4.f32.bf8.bf8 V_DOT4_F32_BF8_BF8 src0 src1 src2
            LANE cvt.pk.u8.f32 V_CVT_PK_U8_F32_e64 src0 src1 src2
            LANE cvt.off.f32.i4 V_CVT_OFF_F32_I4_e(32|64) src0:4
            LANE prng.b32 V_PRNG_B32_e(32|64) src0
            WAVE permlane.bcast V_PERMLANE_BCAST_B32_e64 src0 ^src1 ^src2
            WAVE permlane.up V_PERMLANE_UP_B32_e64 src0 ^src1 ^src2
            WAVE permlane.down V_PERMLANE_DOWN_B32_e64 src0 ^src1 ^src2
            WAVE permlane.xor V_PERMLANE_XOR_B32_e64 src0 ^src1 ^src2
            WAVE permlane.idx.gen V_PERMLANE_IDX_GEN_B32_e64 src0 ^src1
            QUERY ds.append DS_APPEND ^pointer
            QUERY ds.consume DS_CONSUME ^pointer
            EVENT ds.gws.init DS_GWS_INIT ^data0 ^resource:6
            EVENT ds.gws.barrier DS_GWS_BARRIER ^data0 ^resource:6
            EVENT ds.gws.sema.br DS_GWS_SEMA_BR ^data0 ^resource:6
            EVENT ds.gws.sema.p DS_GWS_SEMA_P ^resource:6
            EVENT ds.gws.sema.v DS_GWS_SEMA_V ^resource:6
            EVENT ds.gws.sema.release.all DS_GWS_SEMA_RELEASE_ALL ^resource:6
            EVENT ds.add.gs.reg.rtn DS_ADD_GS_REG_RTN 1 offset
            EVENT ds.sub.gs.reg.rtn DS_SUB_GS_REG_RTN 1 offset
            QUERY s.sendmsg.rtn S_SENDMSG_RTN_B(32|64) src0
            QUERY s.getreg S_GETREG_B32 simm16:16
            QUERY s.get.waveid.in.workgroup S_GET_WAVEID_IN_WORKGROUP
            EVENT s.sleep.var S_SLEEP_VAR ^src0
            EVENT s.ttracedata S_TTRACEDATA ^m0
            """.lines().map(Row::of).toList();

    private static final List<String> WAITS = List.of("waitvdst", "waitvsrc", "waitexp");

    private record Row(Kind kind, String intrinsic, Pattern opcode, List<String> operands) {
        static Row of(String line) {
            List<String> words = List.of(line.split(" ", -1));
            return new Row(
                    Kind.valueOf(words.get(0)),
                    words.get(1),
                    Pattern.compile(words.get(2)),
                    words.subList(3, words.size()));
        }
    }

    private OpaqueOperations() {}

    static @Nullable Meaning find(String name) {
        for (Row row : ROWS) {
            if (row.intrinsic.equals(name) || row.opcode.matcher(name).matches()) {
                return (wave, instr) -> run(wave, instr, row);
            }
        }
        return null;
    }

    private static void run(Wave wave, Instr instr, Row row) {
        // Only an intrinsic's trailing flag for a volatile access has no place in the row, and every event is kept.
        instr.operands().stream()
                .skip(LaneOperations.firstSource(instr) + row.operands.size())
                .filter(operand -> instr.isGeneric())
                .forEach(wave::accept);
        wave.read(Registers.M0, 0);
        if (row.kind == Kind.WAVE) {
            Opaque.acrossLanes(wave, instr, row.intrinsic, lane -> operands(lane, row));
            return;
        }
        if (row.kind != Kind.LANE) {
            Lane.run(wave, instr, false, lane -> Opaque.event(lane, row.intrinsic, operands(lane, row)));
        }
        if (instr.defCount() > 0) {
            inEachLane(lane -> lane.out(0, result(lane, row, wave.widthOf(instr.operand(0)))))
                    .run(wave, instr);
        }
    }

    private static Value result(Lane lane, Row row, int width) {
        Wave wave = lane.wave();
        if (row.kind == Kind.LANE) {
            return Opaque.floats(wave, row.intrinsic, operands(lane, row), width);
        }
        int asking = row.kind == Kind.QUERY ? wave.firstLane() : lane.index();
        return Opaque.of(
                wave,
                row.intrinsic,
                List.of(
                        Value.of(8, asking),
                        Value.of(32, wave.memory().events(asking).size())),
                width);
    }

    private static List<Value> operands(Lane lane, Row row) {
        WAITS.forEach(wait -> Sources.immediate(lane, wait, -1));
        List<Value> values = new ArrayList<>();
        for (String word : row.operands) {
            String[] nameAndBits = word.replace("^", "").split(":", -1);
            boolean isScalar = word.startsWith("^");
            Value value = lane.instr().isGeneric()
                    ? read(lane, Operands.source(lane.instr(), values.size()), isScalar)
                    : selected(lane, nameAndBits[0], isScalar);
            values.add(nameAndBits.length == 1 ? value : value.low(Integer.parseInt(nameAndBits[1])));
        }
        return values;
    }

    private static Value read(Lane lane, Operand operand, boolean isScalar) {
        return isScalar || operand.isImm()
                ? Operands.uniform(lane.wave(), operand)
                : lane.wave().read(operand, lane.index());
    }

    private static Value selected(Lane lane, String name, boolean isScalar) {
        Value m0 = lane.wave().read(Registers.M0, 0);
        if (lane.instr().operand(name + "_modifiers") != null) {
            return new Sources(lane, 32, 'F', false, Sources.Half.WHOLE).at(name.charAt(name.length() - 1) - '0', 32);
        }
        return switch (name) {
            case "m0" -> m0;
            case "pointer" -> m0.add(Operands.named(lane, "offset", 32));
            case "resource" -> m0.extract(16, 16).add(Operands.named(lane, "offset", 16));
            default ->
                read(
                        lane,
                        name.matches("\\d")
                                ? lane.instr().operand(Integer.parseInt(name))
                                : Operands.required(lane.instr(), name),
                        isScalar);
        };
    }
}
