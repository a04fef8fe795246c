package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a function's blocks. */
final class BodyParser {
    private final Scope scope;
    private final InstrParser instrs;
    private final Set<Block> withSuccessorList = new HashSet<>();
    private final List<Block> successors = new ArrayList<>();
    private final List<Long> weights = new ArrayList<>();
    private boolean inBundle;

    private BodyParser(Scope scope) {
        this.scope = scope;
        this.instrs = new InstrParser(scope);
    }

    static void parse(Scope scope, List<SourceLine> lines) {
        new BodyParser(scope).parse(lines);
    }

    private void parse(List<SourceLine> lines) {
        for (SourceLine line : lines) {
            if (line.text().contains("bb.") && isHeading(line)) {
                heading(new Cursor(line));
            }
        }
        Block block = null;
        for (SourceLine line : lines) {
            Cursor in = new Cursor(line);
            if (in.peek() == 'b' && isHeading(line)) {
                finish(block);
                block = block == null ? scope.function().entry() : block.nextInLayout();
            } else if (block != null) {
                statement(in, block);
            } else if (!in.atEnd()) {
                throw in.error(
                        in.position(), "expected a block before the first instruction", "start the body with 'bb.0:'");
            }
        }
        finish(block);
    }

    private static boolean isHeading(SourceLine line) {
        return line.text().startsWith("bb.", MirReader.indentOf(line.text()));
    }

    private void heading(Cursor in) {
        in.accept("bb.");
        Block block = scope.defineBlock(in);
        String label = in.accept('.') ? "." + in.name() : "";
        int start = in.position();
        if (in.peek() == '(') {
            in.skipBracketed();
            label += " " + in.since(start);
        }
        in.expect(':');
        if (!in.atEnd()) {
            throw in.expected("a new line after the block's heading");
        }
        block.setHeading(label, in.line());
    }

    private void statement(Cursor in, Block block) {
        if (in.acceptWord("successors")) {
            withSuccessorList.add(block);
            in.expect(':');
            successors(in);
        } else if (in.acceptWord("liveins")) {
            in.expect(':');
            liveIns(in, block);
        } else if (!in.atEnd() && in.peek() != '}') {
            Instr instr = instrs.parse(in);
            instr.setInsideBundle(inBundle);
            block.insert(instr, null);
            inBundle |= in.accept('{');
        }
        if (inBundle && in.accept('}')) {
            inBundle = false;
        }
        if (!in.atEnd()) {
            throw in.expected("the end of the line");
        }
    }

    private void successors(Cursor in) {
        for (boolean more = !in.atEnd(); more; more = in.accept(',')) {
            successors.add(scope.block(in));
            long weight = 0;
            if (in.accept('(')) {
                weight = in.number() & 0xFFFFFFFFL;
                in.expect(')');
            }
            weights.add(weight);
        }
    }

    private void liveIns(Cursor in, Block block) {
        for (boolean more = !in.atEnd(); more; more = in.accept(',')) {
            if (in.peek() != '$') {
                throw in.expected("a physical register");
            }
            block.liveIns().add(new Block.LiveIn(scope.register(in), in.accept(':') ? in.number() : -1));
        }
    }

    private void finish(@Nullable Block block) {
        if (block == null) {
            return;
        }
        if (inBundle) {
            throw new InputError(block.origin(), "a bundle in this block has no closing '}'");
        }
        // Edges are added block by block, because the order of predecessors shows in new phis.
        if (!withSuccessorList.contains(block)) {
            for (Block successor : block.impliedSuccessors()) {
                block.addSuccessor(successor);
            }
        }
        long sum = 0;
        for (long weight : weights) {
            sum += weight;
        }
        for (int index = 0; index < successors.size(); index++) {
            block.addSuccessor(
                    successors.get(index), sum == 0 ? share(1, weights.size()) : share(weights.get(index), sum));
        }
        successors.clear();
        weights.clear();
    }

    static long share(long weight, long sum) {
        return (weight * Block.CERTAIN + sum / 2) / sum;
    }
}
