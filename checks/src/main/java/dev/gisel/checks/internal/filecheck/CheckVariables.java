package dev.gisel.checks.internal.filecheck;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The values that variables have at one point of a run, numbers as their format spells them. */
final class CheckVariables {
    private Map<Variable, byte[]> locals = new HashMap<>();
    private final Map<Variable, byte[]> globals = new HashMap<>();

    boolean has(Variable variable) {
        return scopeOf(variable).containsKey(variable);
    }

    byte[] text(Variable variable) {
        byte[] value = scopeOf(variable).get(variable);
        if (value == null) {
            throw new NoValue("the variable " + variable.name + " is undefined");
        }
        return value;
    }

    BigInteger number(Variable variable) {
        byte[] text = text(variable);
        return Objects.requireNonNull(variable.format).read(Bytes.raw(text, 0, text.length));
    }

    void set(Variable variable, byte[] value) {
        scopeOf(variable).put(variable, value);
    }

    void forget(Variable variable) {
        scopeOf(variable).remove(variable);
    }

    void forgetLocals() {
        locals = new HashMap<>();
    }

    void copy(Variable variable, CheckVariables from) {
        if (from.has(variable)) {
            set(variable, from.text(variable));
        }
    }

    private Map<Variable, byte[]> scopeOf(Variable variable) {
        return variable.isGlobal() ? globals : locals;
    }
}
