"use strict";

/** With more stages than this, a pass that changed nothing is folded to its heading. */
const UNFOLDED_STAGES = 6;
const MOST_STEPS_SHOWN = 300;

/** A column for each pass of a trace. Choosing an instruction lights its kin and tells of the rules. */
class PipelineView {
  /** What the user has chosen here; `changed` hears of each change. */
  state = { function: "", instruction: "", graph: "" };

  #functions = element("select", { id: "function", onchange: () => this.showFunction(this.#functions.value) });
  #graph = element("input", { id: "graph", type: "checkbox", onchange: () => this.#set({ graph: this.#graph.checked ? "on" : "" }) });
  #row = element("div", { id: "columns", onclick: (event) => this.#choose(event.target.closest(".instruction")), onkeydown: (event) => this.#move(event) });
  #steps = element("div", { id: "steps", tabIndex: 0, role: "region", ariaLabel: "Rules applied", ariaLive: "polite" });
  #columns = [];
  #trace = { functions: [] };
  #shown;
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
    root.append(bar, this.#row, this.#steps);
  }

  show(trace) {
    this.#trace = trace;
    const story = trace.functions.find((each) => each.name === this.state.function) ?? trace.functions[0];
    const stages = story?.stages ?? [];
    this.#functions.replaceChildren(...trace.functions.map((each) => new Option(each.name, each.name, false, each === story)));
    this.#graph.checked = Boolean(this.state.graph);
    this.#lineage = story && new Lineage(story);

    // Another function starts at the top; the same one keeps its columns.
    this.#columns.splice(story?.name === this.#shown ? stages.length : 0).forEach((column) => column.root.remove());
    this.#shown = story?.name;
    const manner = { withGraph: this.#graph.checked, foldsIfIdle: stages.length > UNFOLDED_STAGES };
    stages.forEach((stage, index) => {
      if (!this.#columns[index]) {
        this.#columns[index] = new Column();
        this.#row.append(this.#columns[index].root);
      }
      this.#columns[index].show(stage, stages[index - 1], manner);
    });
    this.#light();
  }

  showFunction(name) {
    this.#set({ function: name, instruction: "" });
  }

  #set(change) {
    Object.assign(this.state, change);
    this.show(this.#trace);
    this.#changed();
  }

  #choose(row) {
    if (row) {
      this.state.instruction = row.dataset.id;
      this.#light();
      this.#focus(row);
      this.#changed();
    }
  }

  #focus(row) {
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Up and down choose another instruction. Left and right keep the choice, and go to what stands for it. */
  #move(event) {
    const row = event.target.closest(".instruction");
    if (!row || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const rows = [...row.parentElement.querySelectorAll(".instruction")];
    const here = this.#columns.findIndex((column) => column.root.contains(row));
    const goTo = (columns) => {
      if (row !== this.#columns[here].mainRow) {
        this.#choose(row);
      }
      this.#focus(columns.find((column) => column.mainRow)?.mainRow);
    };
    const action = {
      ArrowDown: () => this.#choose(rows[rows.indexOf(row) + 1]),
      ArrowUp: () => this.#choose(rows[rows.indexOf(row) - 1]),
      ArrowRight: () => goTo(this.#columns.slice(here + 1)),
      ArrowLeft: () => goTo(this.#columns.slice(0, here).reverse()),
      Enter: () => this.#choose(row),
      " ": () => this.#choose(row),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  #light() {
    const chosen = this.state.instruction;
    const { kin, main, steps } = this.#lineage?.of(chosen ? Number(chosen) : NaN) ?? { kin: [], main: [], steps: [] };
    this.#columns.forEach((column, index) => column.light(kin[index], main[index]));
    this.#columns.forEach((column) => column.reveal());

    const isChosen = main.some((id) => id !== undefined);
    const advice = isChosen ? "No rule touched this instruction." : "Click an instruction, or reach one with Tab and the arrow keys, to follow it through the passes.";
    const more = steps.length - MOST_STEPS_SHOWN;
    const last = !steps.length ? advice : more > 0 ? `And ${more} more steps. Choose an instruction further right to see its own.` : "";
    this.#steps.replaceChildren(...steps.slice(0, MOST_STEPS_SHOWN).map(PipelineView.#step), ...(last ? [element("p", {}, [last])] : []));
    this.#steps.scrollTop = 0;
  }

  static #step({ pass, step }) {
    const title = [`${pass}: `, element("strong", {}, [step.rule]), element("small", {}, [step.declaredAt])];
    const folded = step.folded.map((each) => ["folded into this: ", colouredCode(each.text)]);
    const reasons = [...folded, ...step.reasons.map((reason) => [reason])].map((words) => element("div", { className: "reason" }, words));
    return element("div", { className: "step" }, [element("div", {}, title), element("div", {}, [colouredCode(step.before.text), ...reasons])]);
  }
}
