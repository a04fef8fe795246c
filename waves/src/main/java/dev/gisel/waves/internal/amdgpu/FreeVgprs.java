package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Definitions;
import dev.gisel.gmir.internal.analysis.LiveRange;
import dev.gisel.gmir.internal.analysis.Liveness;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Hands out the VGPRs that a function does not name. Values that are never live together may share one. */
final class FreeVgprs {
    static final String RESERVED = "wwmReservedRegs";

    private static final String FILE = "vgpr";
    private static final int COUNT = 256;
    private static final int FIRST_CALLEE_SAVED = 40;

    private final Liveness liveness;
    private final BitSet named = new BitSet();
    private final TreeSet<Integer> calls = new TreeSet<>();
    private final boolean savesForCaller;

    /** For each VGPR, the start and end of every stretch in which it is taken. */
    private final Map<Integer, NavigableMap<Integer, Integer>> taken = new HashMap<>();

    FreeVgprs(MachineFunction function, Liveness liveness) {
        this.liveness = liveness;
        FunctionInfo info = FunctionInfo.of(function);
        savesForCaller = !info.isKernel() && !info.isShader();
        for (Yaml item : info.get(RESERVED).items()) {
            Reg reg = item.text().startsWith("$") ? Registers.find(item.text().substring(1)) : null;
            if (reg == null) {
                throw item.error("unknown register '" + item.text() + "'");
            }
            markNamed(reg);
        }
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                for (Operand operand : instr.isDebug() ? List.<Operand>of() : instr.operands()) {
                    if (operand.isReg() && operand.reg().isPhysical()) {
                        markNamed(operand.reg());
                    } else if (operand.kind() == Operand.Kind.REGISTER_MASK) {
                        calls.add(liveness.pointOf(instr));
                    }
                }
            }
        }
    }

    private void markNamed(Reg reg) {
        Span span = reg.span();
        if (span.file().equals(FILE)) {
            named.set(span.offset() / 32, (span.offset() + span.size() + 31) / 32);
        }
    }

    /** From {@code v40} on, the calling conventions preserve every other eight. */
    private static boolean survivesCalls(int vgpr) {
        return vgpr >= FIRST_CALLEE_SAVED && vgpr / 8 % 2 == 1;
    }

    /** Returns the first register that can hold a value, if there is one. Those that need no saving come first. */
    @Nullable
    Reg take(Reg value) {
        RegClass regClass = Objects.requireNonNull(value.regClass());
        List<LiveRange> dwords = new ArrayList<>();
        boolean crossesCall = false;
        for (int offset = 0; offset < regClass.size(); offset += 32) {
            LiveRange range = liveness.rangeOf(value, Definitions.pieces(offset, 32));
            dwords.add(range);
            crossesCall |= crossesCall(range);
        }
        Reg needsSaving = null;
        for (int first = 0; first + dwords.size() <= COUNT; first++) {
            Span span = new Span(FILE, first * 32, regClass.size());
            int preserved = 0;
            for (int vgpr = first; vgpr < first + dwords.size(); vgpr++) {
                preserved += survivesCalls(vgpr) ? 1 : 0;
            }
            if (regClass.contains(span) && (!crossesCall || preserved == dwords.size()) && isFree(first, dwords)) {
                if (preserved == 0 || !savesForCaller) {
                    return occupy(Registers.at(span), dwords);
                }
                needsSaving = needsSaving == null ? Registers.at(span) : needsSaving;
            }
        }
        return occupy(needsSaving, dwords);
    }

    private boolean crossesCall(LiveRange range) {
        for (int segment = 0; segment < range.segmentCount(); segment++) {
            Integer call = calls.ceiling(range.start(segment));
            if (call != null && call < range.end(segment)) {
                return true;
            }
        }
        return false;
    }

    private boolean isFree(int first, List<LiveRange> dwords) {
        for (int dword = 0; dword < dwords.size(); dword++) {
            if (named.get(first + dword)) {
                return false;
            }
            LiveRange range = dwords.get(dword);
            for (int segment = 0; segment < range.segmentCount(); segment++) {
                Map.Entry<Integer, Integer> other = stretchesOf(first + dword).lowerEntry(range.end(segment));
                if (other != null && other.getValue() > range.start(segment)) {
                    return false;
                }
            }
        }
        return true;
    }

    private @Nullable Reg occupy(@Nullable Reg physical, List<LiveRange> dwords) {
        for (int dword = 0; physical != null && dword < dwords.size(); dword++) {
            LiveRange range = dwords.get(dword);
            for (int segment = 0; segment < range.segmentCount(); segment++) {
                stretchesOf(physical.span().offset() / 32 + dword).put(range.start(segment), range.end(segment));
            }
        }
        return physical;
    }

    private NavigableMap<Integer, Integer> stretchesOf(int vgpr) {
        return taken.computeIfAbsent(vgpr, unused -> new TreeMap<>());
    }
}
