"use strict";

/** Which instruction of one function came from which, by the steps of its trace. */
class Lineage {
  #parents = new Map();
  #children = new Map();
  #steps = [];

  constructor(story) {
    const inputs = new Map(Lineage.instructions(story.stages[0]).map((each) => [each.sourceLine, each.id]));
    const known = new Set(inputs.values());
    for (const stage of story.stages.slice(1)) {
      for (const step of stage.steps) {
        const sources = [step.before, ...step.erased].map((each) => each.id);
        const made = step.after.map((each) => each.id).filter((id) => !known.has(id));
        for (const id of made) {
          known.add(id);
          sources.forEach((source) => this.#link(source, id));
        }
        this.#steps.push({ pass: stage.pass, step, sources, made });
      }
      // What no step made still knows its line of the input.
      for (const { id, sourceLine } of Lineage.instructions(stage)) {
        if (!known.has(id) && inputs.has(sourceLine)) {
          this.#link(inputs.get(sourceLine), id);
        }
        known.add(id);
      }
    }
  }

  static instructions(stage) {
    return stage.blocks.flatMap((block) => block.instructions);
  }

  /** The ids of an instruction's ancestors and descendants, its own among them, and the steps between them. */
  of(id) {
    const ancestors = Lineage.#reach(id, this.#parents);
    const descendants = Lineage.#reach(id, this.#children);
    const ids = new Set([...ancestors, ...descendants]);
    const steps = this.#steps.filter(
      ({ sources, made }) => sources.some((each) => descendants.has(each)) || made.some((each) => ancestors.has(each)),
    );
    return { ids, steps };
  }

  #link(parent, child) {
    for (const [edges, from, to] of [[this.#parents, child, parent], [this.#children, parent, child]]) {
      if (!edges.has(from)) {
        edges.set(from, []);
      }
      edges.get(from).push(to);
    }
  }

  static #reach(start, edges) {
    const reached = new Set([start]);
    for (const id of reached) {
      edges.get(id)?.forEach((next) => reached.add(next));
    }
    return reached;
  }
}
