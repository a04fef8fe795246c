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

const MIR_WORD = new RegExp(MIR_WORDS.map(([kind, pattern]) => `(?<${kind}>${pattern.source})`).join("|"), "g");

function colouredCode(text) {
  const code = element("code");
  let end = 0;
  for (const match of text.matchAll(MIR_WORD)) {
    const [kind] = MIR_WORDS.find(([name]) => match.groups[name]);
    if (kind !== "plain") {
      code.append(text.slice(end, match.index), element("span", { className: `cm-${kind}` }, [match[0]]));
      end = match.index + match[0].length;
    }
  }
  code.append(text.slice(end));
  return code;
}
