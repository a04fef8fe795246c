package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.rewrite.internal.match.Query;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The instructions on which the built-in rules are proved. */
public final class IntegerSubjects {
    /** A form has a letter for each of the opcode's types: T is the type, B its boolean, N its amount or count. */
    private static final Map<Generic, List<String>> FORMS = new EnumMap<>(Generic.class);

    static {
        forms("T", G_AND, G_OR, G_XOR, G_ADD, G_SUB, G_MUL, G_SMULH, G_UMULH, G_ABDS, G_ABDU, G_ABS);
        forms("T", G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_SADDSAT, G_UADDSAT, G_SSUBSAT, G_USUBSAT);
        forms("T", G_SDIV, G_UDIV, G_SREM, G_UREM, G_SDIVREM, G_UDIVREM);
        forms("T", G_BSWAP, G_BITREVERSE, G_SEXT_INREG, G_FREEZE);
        forms("TB", G_SADDO, G_UADDO, G_SSUBO, G_USUBO, G_SMULO, G_UMULO);
        forms("TB", G_SADDE, G_UADDE, G_SSUBE, G_USUBE, G_SELECT);
        forms("TT TN", G_SHL, G_LSHR, G_ASHR, G_SSHLSAT, G_USHLSAT, G_ROTL, G_ROTR);
        forms("TT", G_FSHL, G_FSHR);
        forms("TN", G_SBFX, G_UBFX);
        forms("TT NT", G_CTLZ, G_CTTZ, G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF, G_CTPOP);
        forms("NT", G_SCMP, G_UCMP);
        forms("BT", G_ICMP);
    }

    private IntegerSubjects() {}

    private static void forms(String forms, Generic... opcodes) {
        for (Generic opcode : opcodes) {
            FORMS.put(opcode, List.of(forms.split(" ", -1)));
        }
    }

    public static Set<Generic> opcodes() {
        return Collections.unmodifiableSet(FORMS.keySet());
    }

    static List<Subject> of(Generic opcode, LLT type) {
        if (opcode == G_BSWAP && type.elementSize() % 16 != 0) {
            return List.of();
        }
        Map<Character, LLT> types = Map.of('T', type, 'B', type.withElementSize(1), 'N', type.withElementSize(32));
        return FORMS.getOrDefault(opcode, List.of()).stream()
                .map(form -> form.chars()
                        .mapToObj(letter -> types.get((char) letter))
                        .toArray(LLT[]::new))
                .flatMap(form -> Subject.forms(Query.of(opcode, form), false).stream())
                .toList();
    }
}
