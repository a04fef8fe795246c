"use strict";

/** What passes make around the instruction that does the work. */
const GLUE = /(?:^|= )(?:COPY|PHI|REG_SEQUENCE|IMPLICIT_DEF|[SV]_MOV_\w+|G_(?:F?CONSTANT|IMPLICIT_DEF|(?:UN)?MERGE_VALUES|BUILD_VECTOR|CONCAT_VECTORS|BITCAST|TRUNC|[SZ]EXT|ANYEXT))\b/;

/** Which instruction of one function came from which, by the steps of its trace. */
class Lineage {
  /** For each stage, its instructions by id. */
  #listings;

  /** For each stage, in order: the ids that a step took up, and those that carry their work on. */
  #links;

  constructor(story) {
    this.#listings = story.stages.map((stage) => new Map(Lineage.instructions(stage).map((each) => [each.id, each])));
    const inputs = new Map([...this.#listings[0].values()].map((each) => [each.sourceLine, each.id]));
    const known = new Set(this.#listings[0].keys());
    const isNew = (id) => !known.has(id) && known.add(id);
    this.#links = story.stages.map(({ pass, steps }, index) => {
      const links = steps.map((step) => ({
        pass,
        step,
        from: [step.before, ...step.erased, ...step.folded].map((each) => each.id),
        to: step.after.map((each) => each.id).filter((id) => isNew(id) || id === step.before.id),
      }));
      // What no step made still knows its line of the input.
      const strays = [...this.#listings[index].values()].filter(({ id, sourceLine }) => isNew(id) && inputs.has(sourceLine));
      return [...links, ...strays.map(({ id, sourceLine }) => ({ from: [inputs.get(sourceLine)], to: [id] }))];
    });
  }

  static instructions(stage) {
    return stage.blocks.flatMap((block) => block.instructions);
  }

  /**
   * Follows an instruction both ways. For each stage, `kin` has the ids of what it came from or became, and `main` the one
   * of those that stands for it. `steps` are those on the way.
   */
  of(id) {
    const kin = this.#listings.map(() => new Set());
    const main = this.#listings.map((listing) => (listing.has(id) ? id : undefined));
    const onTheWay = new Set();
    for (const direction of main.includes(id) ? [1, -1] : []) {
      const reached = new Set([id]);
      let stage = direction > 0 ? main.indexOf(id) : main.lastIndexOf(id);
      for (kin[stage].add(id); kin[stage + direction]; stage += direction) {
        this.#cross(stage, direction, reached).forEach((link) => onTheWay.add(link));
        const next = stage + direction;
        kin[next] = new Set([...kin[next], ...this.#within(next, reached)]);
        main[next] ??= this.#successor(stage, direction, main[stage], kin[next]);
      }
    }
    return { kin, main, steps: this.#links.flat().filter((link) => link.step && onTheWay.has(link)) };
  }

  /** Adds to some ids what the pass before or after a stage links them to, and returns the links. */
  #cross(stage, direction, ids) {
    const links = direction > 0 ? this.#links[stage + 1] : this.#links[stage].toReversed();
    return links.filter(({ from, to }) => {
      const [near, far] = direction > 0 ? [from, to] : [to, from];
      const applies = near.some((each) => ids.has(each));
      if (applies) {
        far.forEach((each) => ids.add(each));
      }
      return applies;
    });
  }

  #within(stage, ids) {
    return [...ids].filter((id) => this.#listings[stage].has(id));
  }

  /** Of the next stage's instructions that carry on for one, picks that which is most like it. */
  #successor(stage, direction, id, kin) {
    const listing = this.#listings[stage + direction];
    const model = this.#listings[stage].get(id);
    if (!model || listing.has(id)) {
      return model?.id ?? [...kin].at(-1);
    }
    const own = new Set([id]);
    this.#cross(stage, direction, own);
    const heirs = this.#within(stage + direction, own);
    const resultOf = (text) => text.match(/%[\w.]+(?=.* = )/)?.[0];
    const likeness = ({ text, sourceLine }) =>
      8 * (sourceLine === model.sourceLine) +
      4 * (text.includes(" :: ") === model.text.includes(" :: ")) +
      2 * (GLUE.test(text) === GLUE.test(model.text)) +
      (resultOf(text) === resultOf(model.text));
    return (heirs.length ? heirs : [...kin])
      .sort((first, second) => likeness(listing.get(first)) - likeness(listing.get(second)))
      .at(-1);
  }
}
