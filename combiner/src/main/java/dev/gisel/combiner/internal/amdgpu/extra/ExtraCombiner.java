package dev.gisel.combiner.internal.amdgpu.extra;

import dev.gisel.combiner.internal.CombinerHost;
import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.FixedPoint;
import dev.gisel.rewrite.internal.match.Planner;
import dev.gisel.rewrite.internal.match.RuleIndex;
import dev.gisel.rewrite.internal.match.RuleShelf;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass {@code gisel-combine}: simplifications that LLVM's GlobalISel lacks. It runs before banks are assigned. */
public final class ExtraCombiner implements Pass {
    /** Each is a round over the whole function. Of two masks that do the same, the earlier stays, since it tells more. */
    public static final List<String> FILES =
            List.of("amdgpu/zero-counts.rules", "amdgpu/known-bits.rules", "amdgpu/unread-bits.rules");

    private static final Stage STAGE = Stage.GISEL_COMBINE;
    private static final Fact READ_BITS =
            Fact.measure(reg -> DemandedBits.of(reg).signed());

    public static @Nullable Fact fact(String name) {
        return name.equals("read_bits") ? READ_BITS : null;
    }

    public static @Nullable Planner planner(String name) {
        return name.equals("hardware-count") ? (select, in) -> ZeroCounts.asOneInstruction(select) : null;
    }

    public static BitQuery bitQuery() {
        return new BitQuery(LaneMoves.INSTANCE);
    }

    @Override
    public void run(MachineFunction function, PassContext context) {
        if (function.is(MachineFunction.Property.REG_BANK_SELECTED)) {
            throw new InputError(
                    function.origin(),
                    "gisel-combine cannot run on a function that has banks",
                    "run it after the legalizer");
        }
        BuiltInRules builtIn = function.target().part(CombinerHost.class).rules(STAGE, function.target());
        for (String round : FILES) {
            RuleIndex rules = new RuleIndex(
                    STAGE,
                    context.options(),
                    new RuleShelf((opcode, intrinsic) -> builtIn.rulesFor(STAGE, opcode, intrinsic).stream()
                            .filter(rule -> rule.place().file().equals(round))
                            .toList()));
            new FixedPoint(new Builder(function), rules, context)
                    .keepingUnreadCode()
                    .run();
        }
    }
}
