package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_32;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.ImageSignature;
import dev.gisel.gmir.internal.amdgpu.RayOpcodes;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Image loads, stores, samples and atomics, and ray tracing. The legalizer has packed the addresses, left {@code $noreg}
 * in the places that became free, and added a last operand that says which of them are 16 bits wide.
 */
final class Images implements Family {
    private static final List<String> DIMENSIONS =
            List.of("1d", "2d", "3d", "cube", "1darray", "2darray", "2dmsaa", "2darraymsaa");
    private static final int HALF_ADDRESSES = 1;
    private static final int HALF_GRADIENTS = 2;
    private static final int REPORTS_FAULTS = 1;
    private static final int REPORTS_LEVEL = 2;
    private static final int VOLATILE = 1 << 31;
    private static final int LARGEST_EXACT_TUPLE = 12;

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode.name().startsWith("G_AMDGPU_INTRIN_IMAGE_")) {
            rows.row("image")
                    .needs(gpu.has("image-insts") || gpu.generation() < 8, "a GPU with images")
                    .when("an image intrinsic with its arguments and the widths of its addresses", Images::isComplete)
                    .match(instr -> new Access(instr).match());
        } else if (opcode.name().endsWith("_INTERSECT_RAY")) {
            rows.row("intersect-ray").match(Images::ray);
        }
    }

    private static boolean isComplete(Instr instr) {
        Intrinsic intrinsic = instr.intrinsic();
        return intrinsic != null
                && intrinsic.name().startsWith(ImageSignature.PREFIX)
                && !intrinsic.name().contains(".bvh")
                && instr.explicitCount()
                        == instr.defCount() + intrinsic.parameters().length() + 2;
    }

    private static Match ray(Instr instr) {
        Opcode opcode = RayOpcodes.find(instr.function().release(), instr.imm(instr.defCount()));
        if (opcode == null || opcode.info(instr.function().release()).operands().size() != instr.explicitCount() - 1) {
            return Match.no("the number of a ray-tracing opcode with these operands");
        }
        return Match.yes(out -> {
            Draft draft = out.plain(opcode).flags(instr.flags()).withRootMemory();
            for (int index = 0; index < instr.explicitCount(); index++) {
                if (index != instr.defCount()) {
                    draft.add(instr.operand(index).copy());
                }
            }
            draft.emit();
        });
    }

    /** One image instruction, read by its intrinsic's signature. */
    private static final class Access {
        private final Instr instr;
        private final Gpu gpu;
        private final ImageSignature signature;
        private final int first;
        private final List<Reg> addresses = new ArrayList<>();
        private final long status;
        private final long policy;
        private final long widths;
        private final boolean returns;

        Access(Instr instr) {
            this.instr = instr;
            gpu = Gpu.of(instr);
            signature = ImageSignature.of(Objects.requireNonNull(instr.intrinsic()));
            first = instr.defCount() + 1;
            for (int index = first + signature.firstAddress(); index < first + signature.resource(); index++) {
                Operand address = instr.operand(index);
                if (address.isReg() && address.reg() != Reg.NONE) {
                    addresses.add(address.reg());
                }
            }
            status = instr.imm(instr.explicitCount() - 3);
            policy = instr.imm(instr.explicitCount() - 2);
            widths = instr.imm(instr.explicitCount() - 1);
            returns = instr.defCount() > 0
                    && (!signature.isAtomic() || instr.reg(0).isUsed());
        }

        Match match() {
            if ((status & ~(REPORTS_FAULTS | REPORTS_LEVEL)) != 0 || (policy & ~VOLATILE & ~0x3F) != 0) {
                return Match.no("only known bits in the status control and the cache policy");
            }
            if ((status & REPORTS_FAULTS) != 0 && !gpu.hasTfe()) {
                return Match.no("a GPU with TFE");
            }
            Opcode opcode = opcode();
            return opcode == null
                    ? Match.no("a GPU that has this image instruction with such data and addresses")
                    : Match.yes(out -> emit(out, opcode));
        }

        private boolean hasHalfData() {
            return instr.opcode().name().endsWith("_D16");
        }

        private int dataDwords() {
            if (signature.dataCount() > 0) {
                return (instr.type(first).size() + 31) / 32;
            }
            int channels = signature.gathersFour() ? 4 : Long.bitCount(instr.imm(first + signature.channelMask()));
            return (hasHalfData() && !gpu.has("unpacked-d16-vmem") ? (channels + 1) / 2 : channels)
                    + (status == 0 ? 0 : 1);
        }

        private @Nullable Opcode opcode() {
            int addressDwords = 0;
            for (Reg address : addresses) {
                addressDwords += (address.type().size() + 31) / 32;
            }
            boolean scattered = addresses.size() > 1;
            String operation = signature
                    .operation()
                    .replace("get", "get.")
                    .toUpperCase(Locale.ROOT)
                    .replace('.', '_');
            boolean halfGradients = (widths & HALF_GRADIENTS) != 0 && signature.gradientCount() > 0 && gpu.has("g16");
            String data = signature.isAtomic() && !returns
                    ? "_NORTN_V" + dataDwords()
                    : instr.defCount() == 0 && !signature.isStore() ? "_nortn" : "_V" + dataDwords();
            int tuple = addressDwords > LARGEST_EXACT_TUPLE && !scattered ? 16 : addressDwords;
            String stem = "IMAGE_" + operation + (halfGradients ? "_G16" : "") + data + "_V" + tuple;
            for (String encoding : encodings(scattered)) {
                Opcode opcode = gpu.opcode(stem + encoding);
                if (opcode != null) {
                    return opcode;
                }
            }
            return null;
        }

        private List<String> encodings(boolean scattered) {
            if (gpu.generation() >= 10) {
                return List.of((scattered && gpu.generation() < 12 ? "_nsa_gfx" : "_gfx") + gpu.generation());
            }
            return gpu.has("gfx90a-insts") ? List.of("_gfx90a") : List.of(gpu.generation() >= 8 ? "_vi" : "_si", "");
        }

        private void emit(InstrWriter out, Opcode opcode) {
            Draft draft = out.plain(opcode).withRootMemory();
            boolean returnsPair = returns && signature.dataCount() == 2;
            if (returns) {
                draft.def(returnsPair ? Classes.of(gpu, VGPR, instr.type(first).size()) : instr.reg(0));
            }
            if (signature.dataCount() > 0) {
                draft.use(instr.reg(first));
            }
            if (gpu.has("vgpr-align2")
                    && draft.has("vaddr")
                    && addresses.get(0).type().size() == 32) {
                // Where register pairs are aligned, even a single address must be.
                Reg pair = Buffers.pair(
                        out,
                        addresses.get(0),
                        out.plain(IMPLICIT_DEF).def(VGPR_32).result());
                draft.set("vaddr", Operand.use(pair, SUB0)).implicitUse(pair);
            } else {
                addresses.forEach(draft::use);
            }
            int resource = first + signature.resource();
            draft.use(instr.reg(resource));
            if (signature.hasSampler()) {
                draft.use(instr.reg(resource + 1));
            }
            long halfAddresses = (widths & HALF_ADDRESSES) == 0 ? 0 : -1;
            boolean layered = signature.dimension().contains("array")
                    || signature.dimension().equals("cube");
            Instr selected = draft.set(
                            "dmask",
                            signature.isAtomic() ? (1 << dataDwords()) - 1 : instr.imm(first + signature.channelMask()))
                    .setIfPresent("dim", DIMENSIONS.indexOf(signature.dimension()))
                    .setIfPresent("unorm", !signature.hasSampler() || instr.imm(resource + 2) != 0 ? 1 : 0)
                    .set("cpol", policy | (signature.isAtomic() && returns ? Atomic.RETURNS : 0))
                    .set("r128", gpu.has("r128-a16") ? halfAddresses : 0)
                    .setIfPresent("a16", halfAddresses)
                    .set("tfe", status & REPORTS_FAULTS)
                    .setIfPresent("lwe", (status & REPORTS_LEVEL) == 0 ? 0 : 1)
                    .setIfPresent("da", layered ? -1 : 0)
                    .setIfPresent("d16", hasHalfData() ? -1 : 0)
                    .emit();
            if (returnsPair) {
                Operand old =
                        Operand.use(selected.reg(0), SubRegs.at(0, instr.type(0).size()));
                old.set(Operand.KILLED, true);
                out.constrain(out.plain(COPY).def(instr.reg(0)).add(old).result());
            }
        }
    }
}
