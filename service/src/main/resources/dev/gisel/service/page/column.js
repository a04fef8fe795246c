"use strict";

/** What an instruction says about the wave: it starts a mode, ends a strict one, or asks for one for its own value. */
const WAVE_MODES = [
  { pattern: /\bENTER_STRICT_WWM\b/, mode: "WWM", strict: true },
  { pattern: /\bENTER_STRICT_WQM\b/, mode: "sWQM", strict: true },
  { pattern: /\bEXIT_STRICT_W/, mode: "", strict: true },
  { pattern: /^\$exec\w* = S_WQM_/, mode: "WQM" },
  { pattern: /^\$exec\w* = S_AND_B\d+(_term)? \$exec/, mode: "" },
  { pattern: /\bSTRICT_WWM\b|amdgcn\.(strict\.)?wwm\)/, asks: "WWM" },
  { pattern: /\bSTRICT_WQM\b|amdgcn\.strict\.wqm\)/, asks: "sWQM" },
  { pattern: /= (SOFT_)?WQM\b|amdgcn\.(soft)?wqm\)/, asks: "WQM" },
  { pattern: /^\$exec\w* = |implicit-def \$exec/, asks: "exec" },
];

/** One stage of a function: its heading, which folds it, and its instructions. */
class Column {
  #name = element("span");
  #counts = element("small");
  #heading = element("button", { type: "button", onclick: () => this.#fold((this.#foldedByUser = !this.isFolded)) }, [this.#name, this.#counts]);
  #scroller = element("div", { className: "scroller" });
  #rows = new Map();
  #drawn = "";
  #foldedByUser;

  root = element("section", { className: "column" }, [element("h2", {}, [this.#heading]), this.#scroller]);

  get isFolded() {
    return this.root.classList.contains("folded");
  }

  /** Draws again only if something would look different, and stays where it is scrolled to. */
  show(stage, previous, { withGraph, foldsIfIdle }) {
    const before = new Map(Lineage.instructions(previous ?? stage).map((each) => [each.id, each.text]));
    const changeOf = ({ id, text }) => (!before.has(id) ? "added" : before.get(id) === text ? "" : "changed");
    const blocks = stage.blocks.map((block) => ({ ...block, instructions: block.instructions.map((each) => [each.id, each.text, changeOf(each)]) }));
    const changes = Lineage.instructions(stage).map(changeOf);
    const [added, changed] = ["added", "changed"].map((kind) => changes.filter((each) => each === kind).length);
    const erased = before.size + added - changes.length;
    const isIdle = Boolean(previous) && added + changed + erased === 0;
    if (this.#heading.title !== stage.pass) {
      this.#foldedByUser = undefined;
    }
    this.#heading.title = stage.pass;
    this.#name.textContent = stage.pass.replace(/^amdgpu-/, "");
    this.#counts.textContent = !previous ? "" : isIdle ? "no change" : `+${added} ~${changed} −${erased}`;
    this.#fold(this.#foldedByUser ?? (isIdle && foldsIfIdle));

    const drawing = JSON.stringify([stage.pass, withGraph, blocks]);
    if (drawing !== this.#drawn) {
      this.#drawn = drawing;
      const { scrollTop } = this.#scroller;
      this.#scroller.replaceChildren(...(withGraph ? [drawBlocks(blocks)] : []), this.#listing(stage.pass, blocks));
      if (scrollTop) {
        this.#scroller.scrollTop = scrollTop;
      }
    }
  }

  #fold(isFolded) {
    this.root.classList.toggle("folded", isFolded);
    this.#heading.ariaExpanded = !isFolded;
  }

  #listing(pass, blocks) {
    const list = element("div", { className: "listing", role: "listbox", ariaLabel: pass });
    const wave = { mode: "", strict: "" };
    this.#rows.clear();
    for (const block of blocks) {
      const next = block.successors.map((number) => `bb.${number}`).join(", ");
      list.append(element("div", { className: "block", role: "presentation" }, [`bb.${block.number}${next && " → " + next}`]));
      for (const [id, text, change] of block.instructions) {
        const mode = Column.#waveMode(text, wave);
        const row = element("div", { className: `instruction ${change}`, role: "option" }, [element("span", { className: "mode" }, [mode]), colouredCode(text)]);
        Object.assign(row.dataset, { id, block: block.number });
        this.#rows.set(id, row);
        list.append(row);
        if (mode) {
          list.classList.add("modes");
        }
      }
    }
    return list;
  }

  static #waveMode(text, wave) {
    const rule = WAVE_MODES.find(({ pattern }) => pattern.test(text));
    if (rule?.mode !== undefined) {
      wave[rule.strict ? "strict" : "mode"] = rule.mode;
    }
    return wave.strict || rule?.asks || wave.mode;
  }

  /** Lights the rows of some ids, and makes the main one the place where Tab stops. */
  light(ids, main) {
    const blocks = new Set();
    const stop = main ?? this.#rows.keys().next().value;
    for (const [id, row] of this.#rows) {
      row.ariaSelected = id === main;
      row.tabIndex = id === stop ? 0 : -1;
      if (row.classList.toggle("lit", ids.has(id))) {
        blocks.add(row.dataset.block);
      }
    }
    this.root.querySelectorAll("rect").forEach((box) => box.classList.toggle("lit", blocks.has(box.dataset.block)));
  }

  /** The row that stands for the chosen instruction, if it can be seen here. */
  get mainRow() {
    return this.isFolded ? null : this.root.querySelector("[aria-selected=true]");
  }

  /** Scrolls up or down only: scrollIntoView would also move the columns sideways. */
  reveal() {
    const row = this.mainRow;
    const { scrollTop, clientHeight } = this.#scroller;
    if (row && (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight)) {
      this.#scroller.scrollTop = row.offsetTop - Math.max(0, clientHeight - row.offsetHeight) / 2;
    }
  }
}
