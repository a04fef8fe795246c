"use strict";

/** Makes an element. Strings among the children become text, never markup. */
function element(name, properties = {}, children = []) {
  const node = Object.assign(document.createElement(name), properties);
  for (const child of children) {
    node.append(child);
  }
  return node;
}

/** The first of these that matches a word gives it its colour, in the columns and in the editors. */
const MIR_WORDS = [
  ["vcc", /\$(?:vcc|scc|exec)\w*|(?:%[\w.]+:)?(?:vcc|sreg_1|vreg_1)\b/],
  ["sgpr", /\$(?:sgpr|m0)\w*|(?:%[\w.]+:)?(?:sgpr|sreg|ccr_sgpr)\w*/],
  ["vgpr", /\$vgpr\w*|(?:%[\w.]+:)?(?:vgpr|vreg)\w*/],
  ["agpr", /\$agpr\w*|(?:%[\w.]+:)?(?:agpr|areg|av_)\w*/],
  ["opcode", /[A-Z][A-Z0-9_]\w*/],
  ["plain", /[%@$]?[\w.]+/],
];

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

/** With more stages than this, a pass that changed nothing is folded to its heading. */
const UNFOLDED_STAGES = 6;

/** A column for each pass of a trace. Choosing an instruction lights its kin and tells of the rules. */
class PipelineView {
  /** What the user has chosen here; `changed` hears of each change. */
  state = { function: "", instruction: "", graph: "" };

  #functions = element("select", { id: "function", onchange: () => this.#set({ function: this.#functions.value, instruction: "" }) });
  #graph = element("input", { id: "graph", type: "checkbox", onchange: () => this.#set({ graph: this.#graph.checked ? "on" : "" }) });
  #columns = element("div", { id: "columns", onclick: (event) => this.#choose(event.target.closest(".instruction")), onkeydown: (event) => this.#move(event) });
  #steps = element("div", { id: "steps", tabIndex: 0, role: "region", ariaLabel: "Rules applied", ariaLive: "polite" });
  #words = new RegExp(MIR_WORDS.map(([kind, pattern]) => `(?<${kind}>${pattern.source})`).join("|"), "g");
  #trace = { functions: [] };
  #lineage;
  #changed;

  constructor(root, changed) {
    this.#changed = changed;
    const legend = ["sgpr", "vgpr", "vcc", "agpr", "added", "changed"].map((kind) => element("span", { className: `cm-${kind} ${kind}` }, [kind]));
    const bar = element("div", { className: "bar" }, [
      element("label", {}, ["Function ", this.#functions]),
      element("label", {}, [this.#graph, " Block graph"]),
      element("span", { className: "legend" }, legend),
    ]);
    root.append(bar, this.#columns, this.#steps);
  }

  show(trace) {
    this.#trace = trace;
    const story = trace.functions.find((each) => each.name === this.state.function) ?? trace.functions[0];
    this.#functions.replaceChildren(...trace.functions.map((each) => new Option(each.name, each.name, false, each === story)));
    this.#graph.checked = Boolean(this.state.graph);
    this.#lineage = story && new Lineage(story);
    this.#columns.replaceChildren(...(story?.stages ?? []).map((stage, index) => this.#column(stage, story.stages[index - 1], story.stages.length > UNFOLDED_STAGES)));
    this.#light();
  }

  #set(change) {
    Object.assign(this.state, change);
    this.show(this.#trace);
    this.#changed();
  }

  #column(stage, previous, mayFold) {
    const before = new Map(Lineage.instructions(previous ?? stage).map((each) => [each.id, each.text]));
    const list = element("div", { className: "listing", role: "listbox", ariaLabel: stage.pass });
    const wave = { mode: "", strict: "" };
    for (const block of stage.blocks) {
      const next = block.successors.map((number) => `bb.${number}`).join(", ");
      list.append(element("div", { className: "block", role: "presentation" }, [`bb.${block.number}${next && " → " + next}`]));
      for (const { id, text } of block.instructions) {
        const change = !before.has(id) ? "added" : before.get(id) === text ? "" : "changed";
        const margin = element("span", { className: "mode" }, [PipelineView.#waveMode(text, wave)]);
        const row = element("div", { className: `instruction ${change}`, role: "option", tabIndex: -1 }, [margin, this.#code(text)]);
        Object.assign(row.dataset, { id, block: block.number });
        list.append(row);
        before.delete(id);
      }
    }
    list.querySelector(".instruction")?.setAttribute("tabindex", 0);
    const [added, changed] = [".added", ".changed"].map((kind) => list.querySelectorAll(kind).length);
    const idle = previous && added + changed + before.size === 0;
    const counts = !previous ? "" : idle ? "no change" : `+${added} ~${changed} −${before.size}`;
    const heading = element("h2", { title: stage.pass }, [element("span", {}, [stage.pass.replace(/^amdgpu-/, "")]), element("small", {}, [counts])]);
    if (idle && mayFold) {
      return element("section", { className: "column folded" }, [heading]);
    }
    const body = element("div", { className: "scroller" }, [...(this.state.graph ? [drawBlocks(stage.blocks)] : []), list]);
    return element("section", { className: "column" }, [heading, body]);
  }

  static #waveMode(text, wave) {
    const rule = WAVE_MODES.find(({ pattern }) => pattern.test(text));
    if (rule?.mode !== undefined) {
      wave[rule.strict ? "strict" : "mode"] = rule.mode;
    }
    return wave.strict || rule?.asks || wave.mode;
  }

  #code(text) {
    const code = element("code");
    let end = 0;
    for (const match of text.matchAll(this.#words)) {
      const [kind] = MIR_WORDS.find(([name]) => match.groups[name]);
      if (kind !== "plain") {
        code.append(text.slice(end, match.index), element("span", { className: `cm-${kind}` }, [match[0]]));
        end = match.index + match[0].length;
      }
    }
    code.append(text.slice(end));
    return code;
  }

  #choose(row) {
    if (row) {
      this.state.instruction = row.dataset.id;
      this.#light();
      row.parentElement.querySelector("[tabindex='0']").tabIndex = -1;
      row.tabIndex = 0;
      row.focus();
      this.#changed();
    }
  }

  #move(event) {
    const row = event.target.closest(".instruction");
    if (!row) {
      return;
    }
    const rows = [...row.parentElement.querySelectorAll(".instruction")];
    const kinIn = (column) => column?.querySelector(".instruction.lit") ?? column?.querySelector(".instruction");
    const columns = [...this.#columns.querySelectorAll(".column:not(.folded)")];
    const here = columns.indexOf(row.closest(".column"));
    const targets = {
      ArrowDown: rows[rows.indexOf(row) + 1],
      ArrowUp: rows[rows.indexOf(row) - 1],
      ArrowRight: kinIn(columns[here + 1]),
      ArrowLeft: kinIn(columns[here - 1]),
      Enter: row,
      " ": row,
    };
    if (event.key in targets) {
      event.preventDefault();
      this.#choose(targets[event.key]);
    }
  }

  #light() {
    const chosen = this.state.instruction;
    const kin = chosen && this.#lineage ? this.#lineage.of(Number(chosen)) : { ids: new Set(), steps: [] };
    for (const column of this.#columns.children) {
      const blocks = new Set();
      for (const row of column.querySelectorAll(".instruction")) {
        row.ariaSelected = row.dataset.id === chosen;
        if (row.classList.toggle("lit", kin.ids.has(Number(row.dataset.id)))) {
          blocks.add(row.dataset.block);
        }
      }
      column.querySelectorAll("rect").forEach((box) => box.classList.toggle("lit", blocks.has(box.dataset.block)));
      PipelineView.#reveal(column.querySelector("[aria-selected=true]") ?? column.querySelector(".instruction.lit"));
    }
    const advice = chosen ? "No rule touched this instruction." : "Click an instruction, or reach one with Tab and the arrow keys, to follow it through the passes.";
    this.#steps.replaceChildren(...(kin.steps.length ? kin.steps.map((each) => this.#step(each)) : [element("p", {}, [advice])]));
  }

  /** Scrolls up or down only: scrollIntoView would also move the columns sideways. */
  static #reveal(row) {
    const scroller = row?.closest(".scroller");
    if (row && (row.offsetTop < scroller.scrollTop || row.offsetTop + row.offsetHeight > scroller.scrollTop + scroller.clientHeight)) {
      scroller.scrollTop = row.offsetTop - scroller.clientHeight / 3;
    }
  }

  #step({ pass, step }) {
    const title = [`${pass}: `, element("strong", {}, [step.rule]), element("small", {}, [step.declaredAt])];
    const reasons = step.reasons.map((reason) => element("div", { className: "reason" }, [reason]));
    return element("div", { className: "step" }, [element("div", {}, title), element("div", {}, [this.#code(step.before.text), ...reasons])]);
  }
}
