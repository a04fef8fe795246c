"use strict";

CodeMirror.defineSimpleMode("mir", {
  start: [
    { regex: /[#;].*/, token: "note" },
    { regex: /(?:---|\.\.\.|[\w.]+:|\s*(?:rule|for|do|match|into|when|disable)\b)/, sol: true, token: "key" },
    ...MIR_WORDS.map(([token, regex]) => ({ regex, token })),
  ],
});

/** An editor for the field of a request that its element is named after. It marks that field's errors in place. */
class Editor {
  #name;
  #editor;
  #marks = [];

  constructor(name, label, edited) {
    this.#name = name;
    this.#editor = CodeMirror(document.getElementById(name), {
      mode: "mir",
      theme: "gisel",
      lineNumbers: true,
      screenReaderLabel: label,
      // Tab moves on, so that the keyboard is never trapped here.
      extraKeys: { Tab: false, "Shift-Tab": false },
    });
    this.#editor.on("change", (_, change) => change.origin !== "setValue" && edited());
  }

  get value() {
    return this.#editor.getValue();
  }

  /** Undo stops here: before it lies another text, or none. */
  set value(text) {
    this.#editor.setValue(text);
    this.#editor.clearHistory();
  }

  goTo(line, column) {
    const place = { line: line - 1, ch: Math.max(0, column - 1) };
    this.#editor.getWrapperElement().scrollIntoView({ block: "nearest" });
    this.#editor.focus();
    this.#editor.setCursor(place);
    this.#editor.scrollIntoView(place, this.#editor.getScrollInfo().clientHeight / 3);
  }

  mark(diagnostics) {
    this.#marks.forEach((mark) => mark.clear());
    this.#marks = diagnostics
      .filter(({ file, line }) => file === this.#name && line > 0 && line <= this.#editor.lineCount())
      .flatMap(({ severity, line, column, message, hint }) => {
        const start = { line: line - 1, ch: column - 1 };
        const length = this.#editor.getLine(start.line).slice(start.ch).search(/.(?:[\s,]|$)/) + 1;
        const words = element("div", { className: `complaint ${severity}` }, [hint ? `${message} (${hint})` : message]);
        return [
          this.#editor.markText(start, { line: start.line, ch: start.ch + length }, { className: "wrong" }),
          this.#editor.addLineWidget(start.line, words, { noHScroll: true }),
        ];
      });
  }
}
