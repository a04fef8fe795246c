package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.memory.Displaced;
import dev.gisel.selector.internal.amdgpu.memory.SharedMemory;
import java.util.List;

/** Data-share intrinsics: permutes, counters, global wave synchronization and transposing loads. */
final class DataShare implements Family {
    private static final Argument NEXT = Argument.NEXT;
    private static final Argument DATA = Argument.named("data0");
    private static final Argument OFFSET = Argument.named("offset");
    private static final Argument ADDRESS = (call, value) -> SharedMemory.at(call.draft(), value.reg());
    private static final int RESOURCE_SHIFT = 16;
    private static final List<String> ORDERED_SHADERS = List.of("amdgpu_ps", "amdgpu_vs", "amdgpu_gs");

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        String same = CallRow.spelled(name);
        switch (name) {
            case "ds.swizzle" -> CallRow.of(rows, "DS_SWIZZLE_B32").takes();
            case "ds.permute", "ds.bpermute" -> CallRow.of(rows, same + "_B32").takes(ADDRESS, DATA);
            case "ds.bpermute.fi.b32" -> CallRow.of(rows, same).takes(ADDRESS, DATA);
            case "ds.load.tr4.b64",
                    "ds.load.tr6.b96",
                    "ds.load.tr8.b64",
                    "ds.load.tr16.b128",
                    "ds.atomic.async.barrier.arrive.b64",
                    "ds.atomic.barrier.arrive.rtn.b64" ->
                CallRow.of(rows, same).needs("gfx1250-insts").takes(ADDRESS, DATA);
            case "ds.read.tr4.b64", "ds.read.tr8.b64", "ds.read.tr16.b64", "ds.read.tr6.b96" -> {
                String element = name.substring("ds.read.tr".length(), name.lastIndexOf('.'));
                CallRow.of(rows, "DS_READ" + same.substring(same.lastIndexOf('_')) + "_TR_B" + element)
                        .needs("gfx950-insts")
                        .takes(ADDRESS);
            }
            case "ds.bvh.stack.rtn", "ds.bvh.stack.push4.pop1.rtn" ->
                CallRow.of(rows, "DS_BVH_STACK_RTN_B32").takes();
            case "ds.bvh.stack.push8.pop1.rtn" ->
                CallRow.of(rows, same + "_B32").takes();
            case "ds.bvh.stack.push8.pop2.rtn" ->
                CallRow.of(rows, same + "_B64").takes();
            case "ds.add.gs.reg.rtn", "ds.sub.gs.reg.rtn" -> {
                CallRow.of(rows, same).takes(NEXT, OFFSET);
                rows.row("low-dword-of-stream-register")
                        .needs(gpu.generation() == 11, "GFX11")
                        .size(0, 32)
                        .emit((instr, out) -> {
                            Reg pair = out.derived(Opcodes.get(same))
                                    .def()
                                    .use(instr.reg(2))
                                    .imm(instr.imm(3))
                                    .withRootMemory()
                                    .result();
                            out.constrain(out.copy(instr.reg(0), pair, SUB0));
                        });
            }
            case "ds.append", "ds.consume" ->
                rows.row("count-lanes").bank(2, SGPR).emit((instr, out) -> count(instr, out, same));
            case "ds.ordered.add", "ds.ordered.swap" ->
                rows.row("ordered-count")
                        .needs("gds")
                        .bank(2, SGPR)
                        .match(instr -> ordered(instr, gpu, name.endsWith("swap")));
            case "ds.gws.init",
                    "ds.gws.barrier",
                    "ds.gws.sema.br",
                    "ds.gws.sema.p",
                    "ds.gws.sema.v",
                    "ds.gws.sema.release.all" ->
                rows.row("synchronize-waves")
                        .needs("gws")
                        .needs(gpu.generation() >= 7 || !name.endsWith("all"), "GFX7 or later")
                        .when("a uniform resource", instr -> Banks.of(instr.reg(instr.explicitCount() - 1)) == SGPR)
                        .emit((instr, out) -> synchronize(instr, out, Opcodes.get(same)));
            default -> {}
        }
    }

    private static void count(Instr instr, InstrWriter out, String opcode) {
        Displaced counter = SharedMemory.split(Gpu.of(instr), instr.reg(2), 0xFFFF, 1);
        out.copy(Registers.M0, out.constrain(counter.base(), SREG_32));
        out.plain(Opcodes.get(opcode))
                .def(instr.reg(0))
                .imm(counter.offset())
                .imm(instr.type(2).addressSpace() == AddressSpace.REGION ? -1 : 0)
                .withRootMemory()
                .emit();
    }

    private static Match ordered(Instr instr, Gpu gpu, boolean swaps) {
        long index = instr.imm(7);
        long dwords = gpu.generation() >= 10 ? index >> 24 & 0xF : 1;
        long known = 0x3F | (gpu.generation() >= 10 ? 0xF << 24 : 0);
        boolean releases = instr.imm(8) != 0;
        boolean done = instr.imm(9) != 0;
        if ((index & ~known) != 0 || dwords < 1 || dwords > 4 || (done && !releases)) {
            return Match.no("an index below 64, one to four dwords, and a release if the wave is done");
        }
        int shader = gpu.generation() >= 11
                ? 0
                : ORDERED_SHADERS.indexOf(instr.function().ir().callingConvention()) + 1;
        long control = (releases ? 1 : 0) | (done ? 2 : 0) | shader << 2 | (swaps ? 16 : 0) | (dwords - 1) << 6;
        return Match.yes(out -> {
            out.copy(Registers.M0, out.constrain(instr.reg(2), SREG_32));
            out.plain(Opcodes.get("DS_ORDERED_COUNT"))
                    .def(instr.reg(0))
                    .use(instr.reg(3))
                    .imm((index & 0x3F) << 2 | control << 8)
                    .withRootMemory()
                    .emit();
        });
    }

    private static Reg inEvenRegister(InstrWriter out, Reg value) {
        RegClass anyVector = RegClasses.get("av_32");
        if (value.regClass() == null) {
            value.setRegClass(anyVector);
        }
        List<Reg> parts = List.of(value, out.plain(IMPLICIT_DEF).def(anyVector).result());
        return out.sequence(RegClasses.get("av_64_align2"), parts, List.of(SUB0, SUB1));
    }

    /** The resource's number is the offset plus a field of m0. */
    private static void synchronize(Instr instr, InstrWriter out, Opcode opcode) {
        Reg resource = instr.reg(instr.explicitCount() - 1);
        Instr firstLane = Values.defThroughCopies(resource, Opcodes.get("V_READFIRSTLANE_B32"));
        Reg value = firstLane == null ? resource : firstLane.reg(1);
        Bits constant = Values.directConstant(Values.throughCopies(value));
        Displaced sum = Displaced.integer(value);
        if (constant != null) {
            out.plain(Opcodes.get("S_MOV_B32")).def(Registers.M0).imm(0).emit();
        } else {
            Reg base = firstLane == null
                    ? sum.base()
                    : sum.base() == value
                            ? resource
                            : out.plain(firstLane.opcode())
                                    .def()
                                    .use(sum.base())
                                    .result();
            out.copy(Registers.M0, Barriers.apply(out, "S_LSHL_B32", base, Operand.imm(RESOURCE_SHIFT)));
        }
        Draft draft = out.plain(opcode).set("offset", constant == null ? sum.offset() : constant.asUnsigned());
        if (draft.has("data0")) {
            draft.set("data0", Gpu.of(instr).has("vgpr-align2") ? inEvenRegister(out, instr.reg(1)) : instr.reg(1));
        }
        draft.withRootMemory().emit();
    }
}
