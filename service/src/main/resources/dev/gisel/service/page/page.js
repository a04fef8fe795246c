"use strict";

const TYPING_PAUSE_MS = 250;
const USUAL_PASSES = ["legalizer", "regbankselect", "instruction-select"];
const TOO_LONG = "This is too long for a link. It is kept in this tab only, through reloads too.";

const byId = (id) => document.getElementById(id);
const get = async (path) => (await fetch(path)).json();
const view = new PipelineView(byId("view"), saveSoon);
const editors = { mir: new Editor("mir", "MIR", runSoon), rules: new Editor("rules", "Rules", runSoon) };
const messages = new Messages(byId("messages"), editors);
const requests = new Requests(showWorking);
const address = new Address(currentValues, arrive);

/** Everything that has a value and belongs in a link, but for the view's own state. */
const fields = { ...editors, llvm: byId("llvm"), cpu: byId("cpu"), features: byId("features"), passes: byId("passes"), asLlvm: byId("asLlvm"), theme: byId("theme") };

/** The service's GPUs and passes, by release. */
const offers = new Map();
const examples = [];

let runTimer;
let saveTimer;
let savedAt = 0;

/** The run for the present inputs, which tells whether they still are those; null until it has begun, and after it has failed. */
let lastRun = null;

function currentValues() {
  return { ...Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value])), ...view.state };
}

function save() {
  clearTimeout(saveTimer);
  savedAt = performance.now();
  address.save();
  byId("note").textContent = address.isWhole ? "" : TOO_LONG;
}

/** A held arrow key would write the address more often than browsers allow. */
function saveSoon() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, savedAt + TYPING_PAUSE_MS - performance.now());
}

/** Takes up the values of an address. Without MIR, they change the first example. */
function arrive(linked) {
  [runTimer, saveTimer].forEach(clearTimeout);
  const isLost = "too-long" in linked;
  const isExample = !isLost && !("mir" in linked) && !("rules" in linked);
  byId("example").value = isExample ? 0 : "";
  load(isExample ? { ...examples[0], ...linked } : isLost ? { ...examples[0], mir: "" } : linked);
  if (isLost) {
    byId("note").textContent = "The MIR was too long for this link. It is only in the tab that the link came from.";
  }
}

function load(values) {
  offer(values.llvm ?? "", values.cpu ?? "");
  Object.entries(fields).forEach(([name, field]) => (field.value = values[name] ?? ""));
  Object.keys(view.state).forEach((name) => (view.state[name] = values[name] ?? ""));
  fields.theme.value ||= "light dark";
  applyTheme();
  messages.clearVerdicts();
  run();
}

/** Lists the GPUs and passes of a release; for none, of all. An unknown choice stays, for the service to say so. */
function offer(release, cpu) {
  const offered = offers.has(release) ? [offers.get(release)] : [...offers.values()];
  const refill = (list, kept, names) => {
    const distinct = [...new Set(names)].filter((name) => name);
    list.replaceChildren(...[...list.options].slice(0, kept), ...distinct.map((name) => new Option(name)));
  };
  refill(fields.llvm, 1, [...offers.keys(), release]);
  refill(fields.cpu, 0, [...offered.flatMap((each) => each.gpus), cpu]);
  const lists = [USUAL_PASSES, ...offered.map((each) => each.default), ...offered[0].passes.map((pass) => [pass])];
  refill(byId("pipelines"), 1, lists.map((list) => list.join(", ")));
  fields.llvm.value = release;
  fields.cpu.value = cpu;
}

function applyTheme() {
  document.documentElement.style.colorScheme = fields.theme.value;
}

function showWorking(doing) {
  byId("working").textContent = doing;
  byId("view").ariaBusy = Boolean(doing);
}

/** The fields of a request that say which rules to take, and how. */
function ruleChoices() {
  const { rules, llvm, asLlvm } = fields;
  return { rules: rules.value, llvm: Number(llvm.value) || llvm.value || null, asLlvm: asLlvm.value.trim() === "all" || asLlvm.value.match(/[^\s,]+/g) };
}

function inputs() {
  const { mir, cpu, features, passes } = fields;
  const pipeline = passes.value.trim() === "all";
  return { ...ruleChoices(), mir: mir.value, cpu: cpu.value, features: features.value, pipeline, passes: pipeline ? null : passes.value.match(/[^\s,]+/g) };
}

function runSoon() {
  view.state.instruction = "";
  byId("example").value = "";
  lastRun = null;
  requests.drop();
  messages.clearVerdicts();
  showWorking("Running…");
  clearTimeout(runTimer);
  runTimer = setTimeout(run, TYPING_PAUSE_MS);
}

function run() {
  clearTimeout(runTimer);
  save();
  lastRun = requests.post("v1/passes", { ...inputs(), trace: true }, "Running…").then((reply) => {
    if (reply) {
      Object.values(editors).forEach((editor) => editor.mark(reply.diagnostics));
      messages.showDiagnostics(reply.diagnostics);
      byId("view").classList.toggle("stale", !reply.trace);
      if (reply.trace) {
        view.show(reply.trace);
      } else {
        lastRun = null;
      }
    }
    return Boolean(reply);
  });
  return lastRun;
}

/** Asks a question once the passes have run. Gives null if the inputs change first. */
async function askAfterRun(path, body, doing) {
  messages.clearVerdicts();
  return (await (lastRun ?? run())) ? requests.post(path, body, doing) : null;
}

async function validate() {
  const reply = await askAfterRun("v1/validate", inputs(), "Validating…");
  if (reply?.functions) {
    const results = reply.functions.map((each) => ({ ...each, go: () => view.showFunction(each.function) }));
    messages.showVerdicts(results, ["differs", "undecided", "agrees"]);
  } else if (reply) {
    messages.showRefusal("Nothing was validated.", reply.diagnostics);
  }
}

async function prove() {
  const reply = await askAfterRun("v1/prove", ruleChoices(), "Proving…");
  if (reply?.rules) {
    const lineOf = (rule) => Number(rule.match(/:(\d+)\)$/)?.[1] ?? 1);
    const results = reply.rules.map((each) => ({ ...each, go: () => editors.rules.goTo(lineOf(each.rule), 1) }));
    messages.showVerdicts(results, ["wrong", "undecided", "proved"]);
  } else if (reply) {
    messages.showRefusal("Nothing was proved.", reply.diagnostics);
  }
}

async function copyLink() {
  save();
  if (address.isWhole) {
    try {
      await navigator.clipboard.writeText(location.href);
      byId("note").textContent = "The link is copied.";
    } catch {
      byId("note").textContent = "Copy the link from the address bar: it holds the whole state.";
    }
  }
}

async function fetchExample(example) {
  const text = async (file) => (file ? (await fetch(`examples/${file}`)).text() : "");
  const [mir, rules] = await Promise.all([text(example.mir), text(example.rules)]);
  return { passes: USUAL_PASSES.join(", "), ...example, mir, rules };
}

async function start() {
  const [{ releases }, { corrections }, listed] = await Promise.all(["v1/releases", "v1/corrections", "examples.json"].map(get));
  const fetchOffer = async (release) => Object.assign(...(await Promise.all([`v1/gpus?llvm=${release}`, `v1/passes?llvm=${release}`].map(get))));
  const [offered, fetched] = await Promise.all([Promise.all(releases.map(fetchOffer)), Promise.all(listed.map(fetchExample))]);
  releases.forEach((release, index) => offers.set(String(release), offered[index]));
  examples.push(...fetched);
  byId("corrections").append(...corrections.map((each) => new Option(each.summary, each.name)));
  byId("example").append(...examples.map((example, index) => new Option(example.title, index)));
  byId("example").onchange = ({ target }) => {
    if (target.value) {
      address.advance();
      load({ ...examples[target.value], theme: fields.theme.value });
    }
  };
  byId("validate").onclick = validate;
  byId("prove").onclick = prove;
  byId("link").onclick = copyLink;
  fields.cpu.onchange = fields.features.oninput = fields.passes.oninput = fields.asLlvm.oninput = runSoon;
  fields.llvm.onchange = () => {
    offer(fields.llvm.value, fields.cpu.value);
    runSoon();
  };
  fields.theme.onchange = () => {
    applyTheme();
    save();
  };
  arrive(address.read());
  // Until now, what was typed would have been overwritten.
  document.body.inert = false;
}

start();
