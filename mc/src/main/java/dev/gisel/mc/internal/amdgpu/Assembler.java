package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Reads assembly text. A line at fault is reported, and the others are still read. */
final class Assembler {
    private final Dialect dialect;
    private final Listener listener;
    private final Lexer lexer = new Lexer();
    private final Set<String> labels = new HashSet<>();

    /** Whether a block comment that is still open began after tokens of its line. */
    private boolean isInterrupted;

    private boolean hasNamedSection;

    Assembler(Dialect dialect, Listener listener) {
        this.dialect = dialect;
        this.listener = listener;
    }

    void read(BufferedReader in) throws IOException {
        SourceLine lastOutsideComment = SourceLine.NONE;
        Lines lines = new Lines(in);
        for (SourceLine line = lines.next(); line != null; line = lines.next()) {
            lastOutsideComment = lexer.isInComment() ? lastOutsideComment : line;
            try {
                readLine(line);
            } catch (Fault fault) {
                listener.problem(Diagnostic.Severity.ERROR, fault.in(line));
            }
        }
        if (lexer.isInComment()) {
            listener.problem(
                    Diagnostic.Severity.ERROR, new InputError(lastOutsideComment, "a comment is never closed"));
        }
    }

    private void readLine(SourceLine line) {
        Tokens tokens = new Tokens(lexer.tokens(line.text()));
        boolean isEmpty = tokens.peek().isEnd();
        boolean wasInterrupted = isInterrupted;
        isInterrupted = lexer.isInComment() && (wasInterrupted || !isEmpty);
        if (wasInterrupted && !isEmpty) {
            throw new Fault(tokens.peek().column(), "a statement cannot go on after a comment of several lines");
        }
        if (isEmpty && !wasInterrupted && !lexer.isInComment() && !lexer.endedInRemark()) {
            listener.other("");
        }
        while (tokens.peek().isWord() && tokens.peek(1).is(":")) {
            label(tokens.next());
            tokens.next();
        }
        Token first = tokens.next();
        if (first.isEnd()) {
            return;
        } else if (!first.isWord()) {
            throw first.unexpected("an instruction");
        }
        if (first.text().startsWith(".")) {
            directive(first, tokens);
        } else {
            instruction(first, tokens, line);
        }
    }

    private void label(Token name) {
        if (!name.text().matches("(\\.L|[a-zA-Z_])[a-zA-Z0-9_.]*")) {
            throw new Fault(name.column(), "a label starts with a letter, '_' or '.L', and has no '$'");
        }
        if (!labels.add(name.text())) {
            throw new Fault(name.column(), "the label '" + name.text() + "' is already defined");
        }
        listener.other(name.text() + ":");
    }

    private void directive(Token name, Tokens tokens) {
        if (!name.is(".text")) {
            throw new Fault(name.column(), "the directive " + name.text() + " is not supported", "only .text is");
        }
        if (!tokens.peek().isEnd()) {
            throw tokens.peek().unexpected("the end of the line");
        }
        if (!hasNamedSection) {
            listener.other("\t.text");
        }
        hasNamedSection = true;
    }

    private void instruction(Token mnemonic, Tokens tokens, SourceLine line) {
        List<Form> forms = formsOf(mnemonic);
        Fitting fitting = firstThatFits(new StatementParser(tokens, dialect).after(mnemonic), forms);
        AluInstruction instruction = fitting.instruction();
        Fault warning = fitting.warning();
        if (warning != null) {
            listener.problem(Diagnostic.Severity.WARNING, warning.in(line));
        }
        listener.instruction(instruction, line);
    }

    private List<Form> formsOf(Token written) {
        String name = written.text().toLowerCase(Locale.ROOT);
        String mnemonic = Form.withoutSuffix(name);
        List<Form> all = dialect.forms(mnemonic);
        boolean isAny = name.equals(mnemonic);
        // Without a suffix, LLVM would choose VINTRP for those that have both.
        boolean isOfOtherClass = !all.isEmpty() && isAny && all.get(0).name().matches("v_interp_.*_e64");
        List<Form> forms = new ArrayList<>();
        for (Form form : all) {
            if (!isOfOtherClass && (isAny || name.equals(mnemonic + form.suffix()))) {
                forms.add(form);
            }
        }
        if (!forms.isEmpty()) {
            return forms;
        }
        if (isOfOtherClass) {
            throw new Fault(
                    written.column(),
                    "interpolation (VINTRP) instructions are not supported",
                    "its VOP3 form is " + mnemonic + "_e64");
        }
        OtherClasses.refuseMnemonic(mnemonic, written.column());
        String processor = dialect.gpu().processor();
        throw all.isEmpty()
                ? new Fault(
                        written.column(),
                        processor + " has no instruction '" + mnemonic + "'",
                        Spelling.hint("", mnemonic, dialect.mnemonics()))
                : new Fault(
                        written.column(),
                        mnemonic + " has no encoding " + name.substring(mnemonic.length()) + " on " + processor);
    }

    /** If none fits, the fault is that of the form that got furthest. */
    private Fitting firstThatFits(Statement statement, List<Form> forms) {
        Fault furthest = null;
        for (Form form : forms) {
            try {
                return new Fitting(statement, form, dialect);
            } catch (Fault fault) {
                furthest = furthest == null || fault.column >= furthest.column ? fault : furthest;
            }
        }
        throw Objects.requireNonNull(furthest);
    }
}
