package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.CanonicalFloats;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.selector.internal.amdgpu.ConstantBus;
import dev.gisel.selector.internal.amdgpu.Source;
import dev.gisel.selector.internal.amdgpu.ValueKinds;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What rules in the selector may ask beyond what all rules may. */
public final class AluFacts {
    private static final List<Expr.Kind> THREE = List.of(Expr.Kind.REGISTER, Expr.Kind.REGISTER, Expr.Kind.REGISTER);

    private static final Interned<Fact> ALL = new Interned<>() {
        @Override
        protected @Nullable Fact make(String name) {
            return switch (name) {
                case "fit_constant_bus" -> new Fact(THREE, Expr.Kind.TRUTH, AluFacts::fitConstantBus);
                case "is_copy" -> Fact.ofValue(reg -> reg.def(Generic.COPY) != null);
                case "is_float" -> Fact.ofValue(ValueKinds::isFloat);
                case "is_canonical" -> Fact.ofValue(reg -> !ValueKinds.isBfloat(reg) && CanonicalFloats.holdsOne(reg));
                case "has_modifiers" ->
                    Fact.ofValue(reg -> Source.ofFloatBits(reg).modifiers() != 0);
                case "is_lane_mask" -> ofValueIn((reg, root) -> BooleanKinds.isLaneMask(reg, Gpu.of(root)));
                case "flushes_denormals" ->
                    ofValueIn((reg, root) -> FunctionInfo.of(root.function()).flushesDenormals(reg.type()));
                default -> null;
            };
        }
    };

    private AluFacts() {}

    public static @Nullable Fact named(String name) {
        return ALL.find(name);
    }

    private static Fact ofValueIn(BiPredicate<Reg, Instr> test) {
        return new Fact(
                List.of(Expr.Kind.REGISTER),
                Expr.Kind.TRUTH,
                (values, in) -> test.test((Reg) values.get(0), in.root()));
    }

    private static boolean fitConstantBus(List<Object> sources, Bindings in) {
        int scalars = 0;
        for (Object source : sources) {
            scalars += Banks.of((Reg) source) == Banks.SGPR ? 1 : 0;
        }
        return scalars <= ConstantBus.limit((Gpu) in.subtarget());
    }
}
