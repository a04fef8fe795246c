package dev.gisel.rewrite.internal.sample;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.text.ExprParser;
import dev.gisel.rewrite.internal.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Part of what the verifier demands of an opcode's types, in the rule language. It tells that a rule admits few types
 * where its condition alone does not. It must never demand more than the verifier, or cases would go unproved.
 */
final class WellFormed {
    /** The instruction's immediate. */
    static final String IMMEDIATE = "Immediate";

    /** The number of values that it joins or splits into. */
    static final String PARTS = "Parts";

    private static final String ELEMENTWISE = "count(type0) = count(type1)";
    private static final String NO_POINTERS = " and element(type0) is scalar and element(type1) is scalar";
    private static final String JOINS = "size(type0) % size(type1) = 0 and size(type0) = Parts * size(type1)";
    private static final Pattern ON_POINTERS = Pattern.compile(
            "COPY|G_(IMPLICIT_DEF|FREEZE|CONSTANT.*|SELECT|BITCAST|.*MERGE_VALUES|.*VECTOR.*|EXTRACT|INSERT|.*LOAD|STORE|ICMP"
                    + "|.*PTR(?!UNC).*|ADDRSPACE_CAST|ASSERT_ALIGN|.*ATOMIC.*|INTRINSIC(_W_.*|_CONV.*)?)");
    private static final Pattern RESHAPING = Pattern.compile(
            "G_(SELECT|BITCAST|.*MERGE_VALUES|.*VEC.*|EXTRACT|INSERT|.*LOAD|.*STORE|.*ATOMIC.*|AMDGPU_.*|INTRINSIC(_W_.*|_CONV.*)?)");
    private static final Set<Opcode> READING_A_BOOLEAN = Set.of(G_SELECT, G_UADDE, G_SADDE, G_USUBE, G_SSUBE);
    private static final Map<Opcode, String> DEMANDS = new HashMap<>();

    static {
        demand(ELEMENTWISE + " and size(type0) > size(type1)" + NO_POINTERS, G_ANYEXT, G_ZEXT, G_SEXT, G_FPEXT);
        demand(ELEMENTWISE + " and size(type0) < size(type1)" + NO_POINTERS, G_TRUNC, G_FPTRUNC);
        demand(
                ELEMENTWISE,
                G_ICMP,
                G_FCMP,
                G_SHL,
                G_LSHR,
                G_ASHR,
                G_ROTL,
                G_ROTR,
                G_CTLZ,
                G_CTTZ,
                G_CTLZ_ZERO_UNDEF,
                G_CTTZ_ZERO_UNDEF,
                G_CTPOP,
                G_FPTOSI,
                G_FPTOUI,
                G_SITOFP,
                G_UITOFP,
                G_IS_FPCLASS);
        demand(
                ELEMENTWISE + " and element(type0) is pointer and element(type1) is scalar",
                G_PTR_ADD,
                G_PTRMASK,
                G_INTTOPTR);
        demand(ELEMENTWISE + " and element(type0) is scalar and element(type1) is pointer", G_PTRTOINT);
        demand("count(type1) = 1 or " + ELEMENTWISE, G_SELECT);
        demand("type1 is pointer", G_LOAD, G_STORE, G_SEXTLOAD, G_ZEXTLOAD);
        demand("size(type0) = size(type1)", G_BITCAST);
        demand("Immediate >= 1 and Immediate < size(element(type0))", G_SEXT_INREG);
        demand("size(type0) < size(type1) and Immediate >= 0 and Immediate + size(type0) <= size(type1)", G_EXTRACT);
        demand("size(type1) < size(type0) and Immediate >= 0 and Immediate + size(type1) <= size(type0)", G_INSERT);
        demand("type1 is vector and type0 = element(type1) and type2 is scalar", G_EXTRACT_VECTOR_ELT);
        demand("type0 is vector and count(type1) = 1 and type2 is scalar", G_INSERT_VECTOR_ELT);
        demand("type1 = element(type0) and " + JOINS, G_BUILD_VECTOR);
        demand("count(type0) = 1 and count(type1) = 1 and " + JOINS, G_MERGE_VALUES);
        demand("type0 is vector and type1 is vector and " + JOINS, G_CONCAT_VECTORS);
        demand("size(type1) % size(type0) = 0 and size(type1) = Parts * size(type0)", G_UNMERGE_VALUES);
    }

    private WellFormed() {}

    private static void demand(String condition, Generic... opcodes) {
        for (Generic opcode : opcodes) {
            DEMANDS.put(opcode, condition);
        }
    }

    /** A number that is not given stays a variable, whose name no rule can have. */
    static Expr of(Opcode opcode, List<Expr> types, Map<String, Expr> numbers, Target target) {
        String demand = DEMANDS.get(opcode);
        if (demand == null) {
            return Expr.TRUE;
        }
        return ExprParser.condition(demand, target, List.of(IMMEDIATE, PARTS))
                .withLeaves(leaf -> leaf.variable().isEmpty()
                        ? leaf
                        : numbers.getOrDefault(leaf.variable(), Expr.variable(leaf.kind(), "?" + leaf.variable())))
                .withTypes(types);
    }

    /** Returns what the verifier lets pass, though without it an instruction means nothing. */
    static Expr sense(Opcode opcode, List<Expr> types, Target target) {
        List<String> demands = new ArrayList<>();
        for (int index = 0; index < types.size(); index++) {
            String element = "element(type" + index + ")";
            if ((opcode.floatTypes() >> index & 1) != 0) {
                demands.add(element + " in {s16, s32, s64}");
            } else if (!ON_POINTERS.matcher(opcode.name()).matches()) {
                demands.add(element + " is scalar");
            }
            if (!RESHAPING.matcher(opcode.name()).matches()) {
                demands.add("count(type" + index + ") = count(type0)");
            }
        }
        if (opcode == G_PTR_ADD || opcode == G_PTRMASK) {
            demands.add("size(type0) = size(type1)");
        } else if (opcode == G_INSERT_VECTOR_ELT) {
            demands.add("type1 = element(type0)");
        } else if (READING_A_BOOLEAN.contains(opcode)) {
            demands.add("element(type1) = s1");
        }
        return Expr.allOf(demands.stream()
                .map(demand -> ExprParser.condition(demand, target, List.of()).withTypes(types))
                .toList());
    }
}
