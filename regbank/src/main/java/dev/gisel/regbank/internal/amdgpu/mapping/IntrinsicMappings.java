package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.ALL_SCALAR;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.regbank.internal.amdgpu.lower.Booleans;

/** Mappings of the intrinsics that the legalizer leaves. */
final class IntrinsicMappings {
    private static final String VGPR_FORM = "amdgpu-mfma-vgpr-form";
    static final String BUFFER_TO_LDS = """
            raw.buffer.load.lds raw.ptr.buffer.load.lds struct.buffer.load.lds struct.ptr.buffer.load.lds
            raw.buffer.load.async.lds raw.ptr.buffer.load.async.lds struct.buffer.load.async.lds
            struct.ptr.buffer.load.async.lds
            """;

    private IntrinsicMappings() {}

    static void addTo(MappingTable table) {
        arithmetic(table);
        lanes(table);
        laneMasks(table);
        memory(table);
        buffers(table);
        graphics(table);
        waveState(table);
    }

    private static void arithmetic(MappingTable table) {
        table.ofIntrinsics("vector-only-intrinsic", """
                add. alignbyte ashr.pk. bitop3 class cos cubeid cubema cubesc cubetc cvt. div. dot4. fdot2 fdot2.
                fdot2c. fma.legacy fmad.ftz fmed3 fmul.legacy fract frexp. lerp log.clamp mbcnt. mqsad. msad. mul. mulhi.
                perm perm. pk.add. prng. qsad. rcp.legacy rsq.clamp rsq.legacy sad. sat. sdot2 sdot4 sdot8 sffbh sin
                sudot4 sudot8 swmmac. tanh trig.preop udot2 udot4 udot8 wmma.
                """).always("x*");
        FloatMappings.transcendental(table.ofIntrinsics("transcendental", "exp2 log rcp rsq sqrt"));
        table.ofIntrinsics("pack-halves", "cvt.pkrtz")
                .when("scalar", FloatMappings.SCALAR_FLOATS, "s*")
                .otherwise("vector", "v*");
        IntegerMappings.bitFields(table.ofIntrinsics("bit-field", "sbfe ubfe"));
        BankCondition accumulators = BankCondition.of(
                IntrinsicMappings::usesAccumulators,
                "matrix results go in accumulators",
                "amdgpu-agpr-alloc or -amdgpu-mfma-vgpr-form rules accumulators out");
        table.ofIntrinsics("matrix", "mfma. smfmac.")
                .when("accumulators", accumulators, "avvav*")
                .otherwise("vector", "v*")
                .orIfChosen("accumulators", BankCondition.feature("gfx90a-insts"), "avvav*", null)
                .orIfChosen("vector", BankCondition.feature("gfx90a-insts"), "v*", null);
    }

    private static boolean usesAccumulators(Instr instr) {
        String range = instr.function().ir().attribute("amdgpu-agpr-alloc");
        if (!Gpu.of(instr).has("gfx90a-insts")) {
            return true;
        }
        PassOptions options = RegBankSelect.optionsFor(instr);
        boolean unsaid = options.value(VGPR_FORM, "").isEmpty();
        if (unsaid ? instr.function().release().isAtLeast(Release.LLVM_23) : options.isOn(VGPR_FORM)) {
            return false;
        }
        if (range.isEmpty()) {
            return true;
        }
        try {
            return Long.parseLong(range.split(",", 2)[0].strip()) * 32
                    >= instr.reg(0).size();
        } catch (NumberFormatException notNumber) {
            throw RegBankSelect.cannotMap(instr, "amdgpu-agpr-alloc is '" + range + "', not a count or a range", "");
        }
    }

    private static void lanes(MappingTable table) {
        table.ofIntrinsics("wave-mode", "wqm softwqm wwm strict.wwm strict.wqm set.inactive set.inactive.chain.arg")
                .always("v*");
        table.ofIntrinsics("lane-exchange", """
                mov.dpp mov.dpp8 update.dpp permlane16. permlanex16. permlane32. permlane64 wave.shuffle
                ds.permute ds.bpermute ds.bpermute. ds.swizzle
                """).always("v*");
        table.ofIntrinsics("permute-by-two-scalars", "permlane16 permlanex16 permlane.")
                .always("v*ff");
        table.ofIntrinsics("permute-index", "permlane.idx.gen").always("vvf");
        table.ofIntrinsics("read-first-lane", "readfirstlane").always("sv");
        table.ofIntrinsics("read-lane", "readlane").always("svf");
        table.ofIntrinsics("write-lane", "writelane").always("vffv");
        table.ofIntrinsics("reduction", "wave.reduce.")
                .when("of-scalar", ALL_SCALAR, "ss")
                .otherwise("of-lanes", "sv");
    }

    private static void laneMasks(MappingTable table) {
        table.ofIntrinsics("ballot", "ballot").always("sc");
        table.ofIntrinsics("inverse-ballot", "inverse.ballot").always("cf");
        table.ofIntrinsics("compare-to-mask", "icmp fcmp").always("svv");
        table.ofIntrinsics("lane-masks", "wqm.vote wqm.demote kill ps.live live.mask init.whole.wave")
                .always("c*");
        table.ofIntrinsics("mask-bits", "s.bitreplicate s.quadmask s.wqm").always("sf");
        table.ofIntrinsics("else", "else").always("css");
        table.ofIntrinsics("break", "if.break").always("scs");
        table.ofIntrinsics("set-exec", "end.cf init.exec.from.input").always("s");
    }

    private static void memory(MappingTable table) {
        table.ofIntrinsics("vector-memory", """
                ds.add.gs.reg.rtn ds.sub.gs.reg.rtn ds.atomic. ds.bvh. ds.load. ds.read. flat. global.atomic.
                global.load.monitor. global.load.tr. global.load.tr4. global.load.tr6. global.prefetch av.
                """).always("v*");
        table.ofIntrinsics("last-in-m0", """
                ds.append ds.consume ds.gws. global.load.lds load.to.lds lds.direct.load lds.param.load
                global.load.async.lds load.async.to.lds
                """).always("v*f");
        table.ofIntrinsics("ordered-count", "ds.ordered.").always("vfv");
        table.ofIntrinsics("asynchronous-copy", "global.load.async. global.store.async.")
                .always("v=");
        table.ofIntrinsics("cluster-load", "cluster.load.").always("vvf");
        table.ofIntrinsics("cluster-copy", "cluster.load.async.").always("v=f");
        table.ofIntrinsics("scalar-memory", "tensor. s.prefetch.data s.prefetch.inst")
                .always("f*");
    }

    private static void buffers(MappingTable table) {
        table.ofIntrinsics("raw-buffer", """
                raw.buffer.load raw.ptr.buffer.load raw.atomic.buffer.load raw.ptr.atomic.buffer.load raw.tbuffer.
                raw.ptr.tbuffer. raw.buffer.store raw.ptr.buffer.store raw.buffer.store.format
                raw.ptr.buffer.store.format
                """).always("v=v=");
        table.ofIntrinsics("struct-buffer", """
                struct.buffer.load struct.ptr.buffer.load struct.atomic.buffer.load struct.ptr.atomic.buffer.load
                struct.tbuffer. struct.ptr.tbuffer. struct.buffer.store struct.ptr.buffer.store
                """).always("v=vv=");
        table.ofIntrinsics("buffer-to-lds", BUFFER_TO_LDS).always("ffv*f");
    }

    private static void graphics(MappingTable table) {
        table.ofIntrinsics("export", "exp exp.compr").always("v*");
        table.ofIntrinsics("export-row", "exp.row").always("v*f");
        table.ofIntrinsics("interpolate", "interp.mov interp.p1 interp.p1.f16 interp.p2 interp.p2.f16")
                .always("v*f");
        table.ofIntrinsics("interpolate-in-registers", "interp.inreg. interp.p10.rtz.f16 interp.p2.rtz.f16")
                .always("v*");
    }

    private static void waveState(MappingTable table) {
        table.ofIntrinsics("wave-value", """
                groupstaticsize kernarg.segment.ptr pops.exiting.wave.id reloc.constant s.barrier.signal.isfirst
                s.get.waveid.in.workgroup s.getpc s.getreg s.memrealtime s.memtime s.sendmsg.rtn llvm.returnaddress
                """).always("s");
        table.ofIntrinsics("wave-control", """
                s.barrier.init s.barrier.join s.barrier.signal.var s.wakeup.barrier s.sendmsg s.sendmsghalt s.setreg
                s.sleep.var s.ttracedata
                """).always("f*");
        table.ofIntrinsics("allocate-vgprs", "s.alloc.vgpr").always("sf", Booleans::widenScalarConditions);
        table.ofIntrinsics("barrier-state", "s.get.barrier.state s.get.named.barrier.state")
                .always("sf");
    }
}
