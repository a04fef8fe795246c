package dev.gisel.api;

import dev.gisel.gmir.Diagnostic;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * What a run gave.
 *
 * @param mir the functions after the passes
 * @param warnings why each function that is marked {@code failedISel} failed
 * @param firedRules the names, sorted, of the rules from files and plug-ins that decided on an instruction
 */
public record Output(String mir, ImmutableList<Diagnostic> warnings, ImmutableList<String> firedRules) {}
