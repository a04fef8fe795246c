package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Single integer instructions, in each form that their opcodes have at a type. */
public final class IntegerSubjects {
    /** In a form, T is the type, B its boolean, N its amount or count, H half its width. The results precede the equals sign. */
    private static final Map<Generic, List<String>> FORMS = new EnumMap<>(Generic.class);

    static {
        forms(
                List.of("T = # T T"),
                G_AND,
                G_XOR,
                G_SMIN,
                G_SMAX,
                G_UMIN,
                G_UMAX,
                G_SADDSAT,
                G_UADDSAT,
                G_SSUBSAT,
                G_USUBSAT,
                G_SMULH,
                G_UMULH,
                G_SREM,
                G_UREM,
                G_ABDS,
                G_ABDU);
        forms(List.of("T = # T T", "T = nuw # T T", "T = nsw # T T"), G_ADD, G_SUB, G_MUL);
        forms(List.of("T = # T T", "T = disjoint # T T"), G_OR);
        forms(List.of("T = # T T", "T = exact # T T"), G_SDIV, G_UDIV);
        forms(List.of("T T = # T T"), G_SDIVREM, G_UDIVREM);
        forms(List.of("T B = # T T"), G_SADDO, G_UADDO, G_SSUBO, G_USUBO, G_SMULO, G_UMULO);
        forms(List.of("T B = # T T B"), G_SADDE, G_UADDE, G_SSUBE, G_USUBE);
        forms(List.of("T = # T T", "T = # T N"), G_SHL, G_LSHR, G_ASHR, G_SSHLSAT, G_USHLSAT, G_ROTL, G_ROTR);
        forms(List.of("T = # T T T"), G_FSHL, G_FSHR);
        forms(List.of("T = # T N N"), G_SBFX, G_UBFX);
        forms(List.of("T = # T"), G_ABS, G_BSWAP, G_BITREVERSE);
        forms(List.of("T = # T", "N = # T"), G_CTLZ, G_CTTZ, G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF, G_CTPOP);
        forms(List.of("N = # T T"), G_SCMP, G_UCMP);
        forms(List.of("T = # B T T"), G_SELECT);
        forms(List.of("T = # T H"), G_SEXT_INREG);
        forms(List.of("B = # intpred(eq) T T", "B = # intpred(ult) T T", "B = # intpred(sge) T T"), G_ICMP);
    }

    private IntegerSubjects() {}

    private static void forms(List<String> forms, Generic... opcodes) {
        for (Generic opcode : opcodes) {
            FORMS.put(opcode, forms);
        }
    }

    public static Set<Generic> opcodes() {
        return Collections.unmodifiableSet(FORMS.keySet());
    }

    /** Returns the forms of an opcode at a type; none for one that is no integer operation. */
    public static List<Subject> of(Opcode opcode, LLT type) {
        if (opcode == G_BSWAP && type.elementSize() % 16 != 0) {
            return List.of();
        }
        return FORMS.getOrDefault(opcode, List.of()).stream()
                .map(form -> subject(opcode, form, type))
                .distinct()
                .toList();
    }

    private static Subject subject(Opcode opcode, String form, LLT type) {
        Map<String, LLT> types = Map.of("T", type, "B", type.withElementSize(1), "N", type.withElementSize(32));
        String[] sides = form.split(" = |#", -1);
        List<String> results = new ArrayList<>();
        for (String letter : sides[0].split(" ", -1)) {
            results.add((results.isEmpty() ? "%r" : "%s") + ":_(" + types.get(letter) + ")");
        }
        Map<String, LLT> inputs = new LinkedHashMap<>();
        List<String> operands = new ArrayList<>();
        for (String word : sides[2].strip().split(" ", -1)) {
            String name = "%" + "xyz".charAt(inputs.size() % 3);
            LLT ofInput = types.get(word);
            operands.add(ofInput != null ? name : word.equals("H") ? Integer.toString(type.elementSize() / 2) : word);
            if (ofInput != null) {
                inputs.put(name, ofInput);
            }
        }
        return new Subject(
                List.of(String.join(", ", results) + " = " + sides[1] + opcode.name() + " "
                        + String.join(", ", operands)),
                inputs);
    }
}
