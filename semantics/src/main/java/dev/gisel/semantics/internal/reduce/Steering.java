package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The instructions that make a function's divergent branches and loops. Without any one of them it would mean nothing. */
final class Steering {
    private final ReductionTarget target;
    private final List<List<Instr>> webs = new ArrayList<>();
    private final Set<Instr> members = new HashSet<>();
    private final Set<Instr> constants = new HashSet<>();

    Steering(List<Instr> instrs, ReductionTarget target) {
        this.target = target;
        for (Instr instr : instrs) {
            if (target.steersLanes(instr) && members.add(instr)) {
                webs.add(webAround(instr));
            }
        }
    }

    private List<Instr> webAround(Instr start) {
        List<Instr> web = new ArrayList<>(List.of(start));
        for (int next = 0; next < web.size(); next++) {
            Instr instr = web.get(next);
            List<Instr> neighbours = new ArrayList<>();
            for (Operand operand : instr.operands()) {
                Instr def = operand.isVirtualReg() ? operand.reg().def() : null;
                if (def == instr) {
                    operand.reg().uses().forEach(use -> neighbours.add(use.instr()));
                } else if (def != null && carriesMask(def, operand.reg())) {
                    neighbours.add(def);
                } else if (def != null
                        && !(target.steersLanes(instr) && operand.reg().type() == LLT.S1)) {
                    constants.add(def);
                }
            }
            neighbours.stream().filter(members::add).forEach(web::add);
        }
        return web;
    }

    private boolean carriesMask(Instr def, Reg reg) {
        return target.steersLanes(def) || (def.isPhi() && reg.type() != LLT.S1);
    }

    /** Returns the groups that are joined by their masks, each with its branches. */
    List<List<Instr>> webs() {
        return webs;
    }

    boolean contains(Instr instr) {
        return members.contains(instr);
    }

    /** Whether it is in a web, or gives one the mask that it starts with. */
    boolean needs(Instr instr) {
        return members.contains(instr) || constants.contains(instr);
    }
}
