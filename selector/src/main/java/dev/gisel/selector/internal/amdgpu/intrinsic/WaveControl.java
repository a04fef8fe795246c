package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** Scalar intrinsics with side effects: messages, waits, hardware registers, counters, caches and scheduling hints. */
final class WaveControl implements Family {
    private static final int SHADER_CYCLES = 29 | 19 << 11;
    private static final int REAL_TIME_MESSAGE = 131;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_READCYCLECOUNTER -> {
                counter(rows, "S_GET_SHADER_CYCLES_U64", gpu.has("gfx1250-insts"));
                counter(rows, "GET_SHADERCYCLESHILO", gpu.has("shader-cycles-hi-lo-registers"));
                counter(rows, "S_MEMTIME", gpu.has("s-memtime-inst"));
                rows.row("cycles-from-hardware-register")
                        .needs("shader-cycles-register")
                        .emit((instr, out) -> {
                            Reg high = out.plain(Opcodes.get("S_MOV_B32"))
                                    .def(RegClasses.get("sreg_32_xm0"))
                                    .imm(0)
                                    .result();
                            Reg low = out.derived(Opcodes.get("S_GETREG_B32"))
                                    .def(RegClasses.get("sreg_32_xexec_hi_and_sreg_32_xm0"))
                                    .imm(SHADER_CYCLES)
                                    .result();
                            out.constrain(out.sequence(instr.reg(0), List.of(low, high), List.of(SUB0, SUB1)));
                        });
            }
            case G_READSTEADYCOUNTER -> {
                counter(rows, "S_MEMREALTIME", gpu.has("s-memrealtime"));
                rows.row("time-by-message")
                        .needs("gfx11-insts")
                        .emit((instr, out) -> out.derived(Opcodes.get("S_SENDMSG_RTN_B64"))
                                .def(instr.reg(0))
                                .imm(REAL_TIME_MESSAGE)
                                .emit());
            }
            default -> {}
        }
    }

    private static void counter(PatternRows rows, String opcode, boolean available) {
        CallRow.of(rows, opcode).needs(available, "a GPU with that counter").takes();
    }

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        String same = CallRow.spelled(name);
        switch (name) {
            case "s.nop",
                    "s.sleep",
                    "s.sleep.var",
                    "s.sethalt",
                    "s.setprio",
                    "s.incperflevel",
                    "s.decperflevel",
                    "s.ttracedata.imm",
                    "s.wait.dscnt",
                    "s.wait.kmcnt",
                    "s.wait.loadcnt",
                    "s.wait.storecnt",
                    "s.dcache.inv",
                    "sched.barrier",
                    "sched.group.barrier",
                    "iglp.opt" -> CallRow.of(rows, same).takes();
            case "s.monitor.sleep", "s.wait.asynccnt", "s.wait.tensorcnt" ->
                CallRow.of(rows, same).needs("gfx1250-insts").takes();
            case "s.waitcnt", "s.wait.bvhcnt", "s.wait.expcnt", "s.wait.samplecnt" ->
                CallRow.of(rows, same)
                        .needs(!gpu.has("gfx1250-insts"), "a GPU with that counter")
                        .takes();
            case "s.wait.event" -> CallRow.of(rows, same).takes();
            case "asyncmark", "wait.asyncmark" ->
                CallRow.of(rows, same)
                        .needs(
                                gpu.has("vmem-to-lds-load-insts") || gpu.has("asynccnt"),
                                "a GPU with asynchronous loads")
                        .takes();
            case "s.alloc.vgpr" ->
                rows.row("allocate-registers")
                        .needs("gfx12-insts")
                        .bank(2, Banks.SGPR)
                        .emit((instr, out) -> {
                            out.plain(Opcodes.get(same)).use(instr.reg(2)).emit();
                            out.copy(out.constrain(instr.reg(0), Classes.SREG_32), Registers.SCC);
                        });
            case "s.dcache.inv.vol" -> CallRow.of(rows, same).since(7).takes();
            case "s.dcache.wb", "s.dcache.wb.vol" ->
                CallRow.of(rows, same).needs("scalar-stores").takes();
            case "buffer.wbinvl1", "buffer.wbinvl1.sc", "buffer.wbinvl1.vol" ->
                CallRow.of(rows, same)
                        .needs(!gpu.has("gfx940-insts"), "a GPU before GFX942")
                        .takes();
            case "s.setprio.inc.wg" ->
                CallRow.of(rows, same).needs("setprio-inc-wg-inst").takes();
            case "s.memtime" -> CallRow.of(rows, same).needs("s-memtime-inst").takes();
            case "s.memrealtime" ->
                CallRow.of(rows, same).needs("s-memrealtime").takes();
            case "s.get.waveid.in.workgroup" ->
                CallRow.of(rows, same).needs("get-wave-id-inst").takes();
            case "s.ttracedata" -> CallRow.of(rows, same).takes(Argument.M0);
            case "s.sendmsg", "s.sendmsghalt" -> CallRow.of(rows, same).takes(Argument.NEXT, Argument.M0);
            case "s.sendmsg.rtn" -> {
                CallRow.of(rows, same + "_B32").takes();
                CallRow.of(rows, same + "_B64").takes();
            }
            case "s.getreg" -> CallRow.of(rows, "S_GETREG_B32").takes();
            case "s.setreg" -> CallRow.of(rows, "S_SETREG_B32").takes();
            case "s.getpc" -> CallRow.of(rows, "S_GETPC_B64_pseudo").takes();
            case "s.wait.event.export.ready" ->
                CallRow.of(rows, "S_WAIT_EVENT")
                        .with("simm16", gpu.generation() >= 12 || gpu.release().isAtLeast(Release.LLVM_23) ? 2 : 0)
                        .takes();
            case "pops.exiting.wave.id" ->
                CallRow.of(rows, "S_MOV_B32_sideeffects")
                        .needs(gpu.generation() == 9 || gpu.generation() == 10, "GFX9 or GFX10")
                        .then(call -> call.draft().use(Registers.get("src_pops_exiting_wave_id")))
                        .takes();
            case "endpgm" -> CallRow.of(rows, "S_ENDPGM").takes();
            case "unreachable" -> CallRow.of(rows, "SI_MASKED_UNREACHABLE").takes();
            case "dead" ->
                rows.row("dead-value").emit((instr, out) -> {
                    for (Reg result : instr.results()) {
                        out.constrain(out.plain(IMPLICIT_DEF).def(result).result());
                    }
                });
            default -> {}
        }
    }
}
