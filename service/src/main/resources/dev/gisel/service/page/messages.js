"use strict";

/** The verdicts of validating and of proving, the worst first: their look, and their words in a total. */
const VERDICTS = {
  differs: { look: "bad", words: "differ" },
  wrong: { look: "bad", words: "wrong" },
  undecided: { look: "open", words: "undecided" },
  agrees: { look: "good", words: "agree" },
  proved: { look: "good", words: "proved" },
};

/** What the service has said. The errors of the last run stay, whatever is asked after it. */
class Messages {
  #diagnostics = element("div", { id: "diagnostics" });
  #verdicts = element("div", { id: "verdicts" });
  #editors;

  constructor(root, editors) {
    this.#editors = editors;
    root.append(this.#diagnostics, this.#verdicts);
  }

  showDiagnostics(diagnostics) {
    this.#diagnostics.replaceChildren(...diagnostics.map((each) => this.#diagnostic(each)));
  }

  /** Shows why there are no verdicts, but no error twice. */
  showRefusal(title, diagnostics) {
    const unseen = diagnostics.filter(({ text }) => !this.#diagnostics.textContent.includes(text));
    this.#show(element("p", { className: "total open" }, [title]), unseen.map((each) => this.#diagnostic(each)));
  }

  /** Each result has its `verdict`, its `text`, and `go`, which leads to what it is about. */
  showVerdicts(results, kinds) {
    const groups = kinds.map((kind) => ({ ...VERDICTS[kind], members: results.filter((each) => each.verdict === kind) }));
    const worst = groups.find(({ members }) => members.length)?.look ?? "open";
    const total = groups.map(({ words, members }) => `${members.length} ${words}`).join(", ");
    const rows = groups.flatMap(({ look, members }) => members.map(({ text, go }) => Messages.#row(`verdict ${look}`, text, go)));
    this.#show(element("p", { className: `total ${worst}` }, [total]), rows);
  }

  clearVerdicts() {
    this.#verdicts.replaceChildren();
  }

  #show(total, rows) {
    this.#verdicts.replaceChildren(total, ...rows);
    this.#verdicts.scrollTop = 0;
    total.scrollIntoView({ block: "nearest" });
  }

  #diagnostic({ severity = "error", file, line, column, text }) {
    const editor = line > 0 && this.#editors[file];
    return Messages.#row(severity, text, editor && (() => editor.goTo(line, column)));
  }

  /** No real button, whose text could not be selected. */
  static #row(className, text, go) {
    const row = element("pre", { className }, [text]);
    const onclick = () => row.contains(getSelection().anchorNode) && !getSelection().isCollapsed || go();
    const onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") {
        event.preventDefault();
        go();
      }
    };
    return go ? Object.assign(row, { role: "button", tabIndex: 0, onclick, onkeydown }) : row;
  }
}
