package dev.gisel.api;

import dev.gisel.gmir.Diagnostic;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * What a run gave.
 *
 * @param mir the functions after the passes
 * @param warnings why each function that is marked {@code failedISel} failed
 */
public record Output(String mir, ImmutableList<Diagnostic> warnings) {}
