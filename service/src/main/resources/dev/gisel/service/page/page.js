"use strict";

const TYPING_PAUSE_MS = 250;
const byId = (id) => document.getElementById(id);
const view = new PipelineView(byId("view"), saveLink);
const editors = { mir: new Editor("mir", "MIR", runSoon), rules: new Editor("rules", "Rules", runSoon) };

/** Everything that has a value and belongs in a link, but for the view's own state. */
const fields = { ...editors, llvm: byId("llvm"), cpu: byId("cpu"), features: byId("features"), passes: byId("passes"), asLlvm: byId("asLlvm"), theme: byId("theme") };

/** The service's GPUs and passes, by release. */
const offers = new Map();
const USUAL_PASSES = ["legalizer", "regbankselect", "instruction-select"];

let pause;
let underWay = new AbortController();

function saveLink() {
  const values = Object.entries(fields).map(([name, field]) => [name, field.value]);
  const chosen = [...values, ...Object.entries(view.state)].filter(([, value]) => value);
  history.replaceState(null, "", "#" + new URLSearchParams(chosen));
}

function load(values) {
  offer(values.llvm ?? "");
  Object.entries(fields).forEach(([name, field]) => (field.value = values[name] ?? ""));
  Object.keys(view.state).forEach((name) => (view.state[name] = values[name] ?? ""));
  fields.theme.value ||= "light dark";
  applyTheme();
  return run();
}

/** Lists the GPUs and passes of a release; for none, of all. A GPU that it lacks stays chosen, for the service to say so. */
function offer(release) {
  const offered = offers.has(release) ? [offers.get(release)] : [...offers.values()];
  const distinct = (names) => [...new Set(names)].filter((name) => name).map((name) => new Option(name));
  const chosen = fields.cpu.value;
  fields.cpu.replaceChildren(...distinct([...offered.flatMap((each) => each.gpus), chosen]));
  fields.cpu.value = chosen;
  const lists = [USUAL_PASSES, ...offered.map((each) => each.default), ...offered[0].passes.map((pass) => [pass])];
  byId("pipelines").replaceChildren(byId("pipelines").options[0], ...distinct(lists.map((list) => list.join(", "))));
}

function applyTheme() {
  document.documentElement.style.colorScheme = fields.theme.value;
}

function runSoon() {
  view.state.instruction = "";
  clearTimeout(pause);
  pause = setTimeout(run, TYPING_PAUSE_MS);
}

/** Posts the inputs. Gives null when a later request has taken this one's place. */
async function ask(path, more) {
  underWay.abort();
  const { signal } = (underWay = new AbortController());
  const { mir, rules, llvm, cpu, features, passes, asLlvm } = fields;
  const body = { mir: mir.value, rules: rules.value, cpu: cpu.value, features: features.value, ...more };
  body.llvm = Number(llvm.value) || null;
  body.pipeline = passes.value.trim() === "all";
  body.passes = body.pipeline ? null : passes.value.match(/[^\s,]+/g);
  body.asLlvm = asLlvm.value.trim() === "all" || asLlvm.value.match(/[^\s,]+/g);
  try {
    return await (await fetch(path, { method: "POST", body: JSON.stringify(body), signal })).json();
  } catch (error) {
    return signal.aborted ? null : { diagnostics: [{ text: `The service does not answer: ${error.message}` }] };
  }
}

function tell(text, failed) {
  byId("messages").textContent = text;
  byId("messages").classList.toggle("failed", failed);
}

async function run() {
  clearTimeout(pause);
  saveLink();
  const reply = await ask("v1/passes", { trace: true });
  if (reply) {
    Object.values(editors).forEach((editor) => editor.mark(reply.diagnostics));
    tell(reply.diagnostics.map((each) => each.text).join(""), reply.diagnostics.some((each) => each.severity !== "warning"));
    byId("view").classList.toggle("stale", !reply.trace);
    if (reply.trace) {
      view.show(reply.trace);
    }
  }
}

async function validate() {
  await run();
  tell("Validating…", false);
  const reply = await ask("v1/validate");
  if (reply) {
    const parts = reply.functions ?? reply.diagnostics;
    tell(parts.map((each) => each.text).join(""), !reply.functions || parts.some((each) => each.verdict === "differs"));
  }
}

async function loadExample(example) {
  const text = async (file) => (file ? (await fetch(`examples/${file}`)).text() : "");
  const [mir, rules] = await Promise.all([text(example.mir), text(example.rules)]);
  return load({ passes: USUAL_PASSES.join(", "), ...example, mir, rules, theme: fields.theme.value });
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link is copied.", false);
  } catch {
    tell("Copy the link from the address bar: it holds the whole state.", false);
  }
}

async function start() {
  const get = async (path) => (await fetch(path)).json();
  const [{ releases }, { corrections }, examples] = await Promise.all(["v1/releases", "v1/corrections", "examples.json"].map(get));
  for (const release of releases.map(String)) {
    offers.set(release, Object.assign(...(await Promise.all([`v1/gpus?llvm=${release}`, `v1/passes?llvm=${release}`].map(get)))));
    fields.llvm.append(new Option(release));
  }
  byId("corrections").append(...corrections.map((each) => new Option(each.summary, each.name)));
  byId("example").append(...examples.map((example, index) => new Option(example.title, index)));
  byId("example").onchange = (event) => event.target.value && loadExample(examples[event.target.value]);
  byId("validate").onclick = validate;
  byId("link").onclick = copyLink;
  fields.cpu.onchange = fields.features.oninput = fields.passes.oninput = fields.asLlvm.oninput = runSoon;
  fields.llvm.onchange = () => {
    offer(fields.llvm.value);
    runSoon();
  };
  fields.theme.onchange = () => {
    applyTheme();
    saveLink();
  };
  window.onhashchange = () => {
    const linked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    byId("example").value = linked.mir ? "" : 0;
    return linked.mir ? load(linked) : loadExample(examples[0]);
  };
  await window.onhashchange();
}

start();
