package dev.gisel.test.random;

/** Draws the types and operands of an opcode, and writes the instruction with what feeds and uses it. */
interface Shape {
    void draw(Draft draft, String opcode);
}
