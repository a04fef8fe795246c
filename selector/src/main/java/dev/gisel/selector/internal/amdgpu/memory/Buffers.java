package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;
import java.util.Objects;

/**
 * Accesses through a buffer resource. After its data, each generic instruction has the resource, an index, a vector and
 * a scalar offset, an immediate offset, a format if it is typed, the cache policy, and whether the index counts.
 */
final class Buffers implements Family {
    private static final String PREFIX = "G_AMDGPU_";

    /** Which vector registers an instruction reads for its address. */
    private enum Mode {
        OFFSET("immediate"),
        OFFEN("offset"),
        IDXEN("index"),
        BOTHEN("index-and-offset");

        private final String title;

        Mode(String title) {
            this.title = title;
        }

        static Mode of(Instr instr, int resource) {
            boolean indexed = instr.imm(instr.explicitCount() - 1) != 0 || !Index.holds(instr.reg(resource + 1), 0);
            if (Index.holds(instr.reg(resource + 2), 0)) {
                return indexed ? IDXEN : OFFSET;
            }
            return indexed ? BOTHEN : OFFEN;
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        String name = opcode.name();
        if (!name.startsWith(PREFIX + "BUFFER_") && !name.startsWith(PREFIX + "TBUFFER_")) {
            return;
        }
        Atomic atomic = Atomic.ofBuffer(opcode);
        int resource = atomic == null ? 1 : atomic == Atomic.CMPSWAP ? 3 : 2;
        String kind =
                atomic != null ? "buffer-atomic-by-" : name.contains("_LOAD") ? "buffer-load-by-" : "buffer-store-by-";
        for (Mode mode : Mode.values()) {
            rows.row(kind + mode.title)
                    .takesBfloat()
                    .bank(resource, SGPR)
                    .bank(resource + 3, SGPR)
                    .when(
                            "an immediate offset that fits its field",
                            instr -> MemoryOffsets.fitsBuffer(gpu, instr.imm(resource + 4)))
                    .when("an address of that form", instr -> Mode.of(instr, resource) == mode)
                    .when(
                            "a GPU with TFE",
                            instr -> gpu.hasTfe()
                                    || !name.endsWith("_TFE")
                                    || !instr.function().corrects(Correction.ABSENT_TFE))
                    .match(instr ->
                            atomic == null ? transfer(instr, gpu, mode) : atomic(instr, atomic, mode, resource));
        }
    }

    /** Returns the bits of an intrinsic's cache policy that the instruction's has too. */
    static long policy(Gpu gpu, long auxiliary) {
        return auxiliary & (gpu.generation() >= 12 ? 0x1F : 0x17);
    }

    static long swizzle(Gpu gpu, long auxiliary) {
        return auxiliary >> (gpu.generation() >= 12 ? 6 : 3) & 1;
    }

    private static Match transfer(Instr instr, Gpu gpu, Mode mode) {
        String name = instr.opcode().name().substring(PREFIX.length());
        boolean stores = instr.defCount() == 0;
        boolean reportsFaults = name.endsWith("_TFE");
        String stem = sized(instr, gpu, reportsFaults ? name.substring(0, name.length() - "_TFE".length()) : name);
        Opcode opcode = gpu.opcode(stem + (reportsFaults ? "_TFE" : "") + form(gpu, mode) + (stores ? "_exact" : ""));
        if (opcode == null || !gpu.encodes(opcode)) {
            return Match.no("a GPU that has this access for " + instr.type(0));
        }
        return Match.yes(out -> {
            Draft draft = address(out.derived(opcode), mode, 1);
            (stores ? draft.set("vdata", instr.reg(0)) : draft.def(instr.reg(0))).emit();
        });
    }

    /** Adds the size of the data to a name such as {@code BUFFER_LOAD_FORMAT}. */
    private static String sized(Instr instr, Gpu gpu, String name) {
        int bits = instr.type(0).size() - (instr.opcode().name().endsWith("_TFE") ? 32 : 0);
        if (name.endsWith("_LOAD") || name.endsWith("_STORE")) {
            return name + "_" + Transfer.dwords(bits);
        }
        if (name.endsWith("_FORMAT")) {
            return name + channels((bits + 31) / 32);
        }
        if (!name.endsWith("_D16")) {
            return name;
        }
        if (gpu.has("unpacked-d16-vmem")) {
            return name + channels((bits + 31) / 32) + "_gfx80";
        }
        // The value may be padded to whole dwords, so only the access tells an odd count of halves.
        boolean isOdd =
                instr.memOperands().size() == 1 && instr.memOperand().type().size() == bits - 16;
        return name + channels(isOdd ? bits / 16 - 1 : instr.type(0).isVector() ? bits / 16 : 1);
    }

    private static String channels(int count) {
        return count <= 4 ? "_XYZW".substring(0, count + 1) : "_";
    }

    private static String form(Gpu gpu, Mode mode) {
        return (gpu.generation() >= 12 ? "_VBUFFER_" : "_") + mode.name();
    }

    private static Match atomic(Instr instr, Atomic atomic, Mode mode, int resource) {
        Gpu gpu = Gpu.of(instr);
        boolean returns = atomic.vectorReturns(instr, "BUFFER");
        String name = atomic.vectorName(gpu, "BUFFER", instr.reg(0), returns);
        if (name == null) {
            return Match.no("a GPU that has this atomic for " + instr.type(0));
        }
        Opcode opcode = Opcodes.get("BUFFER_" + name + form(gpu, mode) + (returns ? "_RTN" : ""));
        return Match.yes(out -> {
            Draft draft = address(out.derived(opcode), mode, resource);
            Reg data = atomic == Atomic.CMPSWAP ? pair(out, instr.reg(1), instr.reg(2)) : instr.reg(1);
            atomic.emitOnBuffer(draft, instr.reg(0), data, returns);
        });
    }

    private static Draft address(Draft draft, Mode mode, int resource) {
        InstrWriter out = draft.writer();
        Instr instr = out.root();
        Gpu gpu = Gpu.of(instr);
        switch (mode) {
            case OFFSET -> {}
            case OFFEN -> draft.set("vaddr", instr.reg(resource + 2));
            case IDXEN -> draft.set("vaddr", instr.reg(resource + 1));
            case BOTHEN -> draft.set("vaddr", pair(out, instr.reg(resource + 1), instr.reg(resource + 2)));
        }
        Reg scalarOffset = instr.reg(resource + 3);
        boolean isNull = gpu.has("restricted-soffset") && Index.holds(scalarOffset, 0);
        long auxiliary = instr.imm(instr.explicitCount() - 2);
        return draft.set("srsrc", instr.reg(resource))
                .set("soffset", isNull ? Registers.get("sgpr_null") : scalarOffset)
                .set("offset", instr.imm(resource + 4))
                .setIfPresent("format", instr.imm(resource + 5))
                .set("cpol", policy(gpu, auxiliary))
                .setIfPresent("swz", swizzle(gpu, auxiliary))
                .withRootMemory();
    }

    /** Emits two values of one size as a pair of vector registers. */
    static Reg pair(InstrWriter out, Reg low, Reg high) {
        int size = low.size();
        List<SubRegIndex> places =
                List.of(Objects.requireNonNull(SubRegs.at(0, size)), Objects.requireNonNull(SubRegs.at(size, size)));
        RegClass whole = Classes.of(Gpu.of(out.root()), VGPR, 2 * size);
        return out.sequence(whole, List.of(out.constrain(low), out.constrain(high)), places);
    }
}
