package dev.gisel.semantics.internal.fuzz.draw;

/** Something that can be added to a function: an instruction or a few, with what feeds them. */
public interface Figure {
    /** Adds it, and offers its results; or adds nothing that matters, if it finds no types. */
    void addTo(Sketch sketch);
}
