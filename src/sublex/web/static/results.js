// Steps 3 and 4: running, the results, and trying words and constraints on them.
"use strict";

const TITLES = { learn: "Sublexical learner", index: "Lexical indexation", rank: "Tableaux", fit: "Fit to speakers" };
const results = new Map(); // the latest of each kind
const models = () => ["learn", "index"].filter((kind) => results.has(kind));
let running = null;

function showBusy(busy, text) {
  $("#run").disabled = busy;
  $("#cancel").hidden = $("#busy").hidden = !busy;
  $("#step").textContent = text;
}

async function perform(kind, path, given) {
  if (running) return;
  const job = (running = { cancelled: false });
  showProblems($("#problems"), []);
  showBusy(true, "Starting…");
  $("#cancel").focus();
  try {
    const { run } = await ask(path, given);
    let reply;
    while ((reply = await ask(`/runs/${run}`)).state === "running" && !job.cancelled) {
      $("#step").textContent = `${reply.step}…`;
      await new Promise((resume) => setTimeout(resume, 120));
    }
    if (job.cancelled) await ask(`/runs/${run}`, undefined, "DELETE");
    else if (reply.state === "failed") throw refusal(...reply.problems);
    showBusy(false, job.cancelled ? "Cancelled." : "Done.");
    if (job.cancelled) $("#run").focus();
    else showResult(kind, { run, ...reply });
  } catch (error) {
    showBusy(false, "");
    showProblems($("#problems"), error.problems ?? [error.message]).scrollIntoView({ block: "nearest" });
    $("#run").focus();
  } finally {
    running = null;
  }
}

function keepsakes({ run, files: names, command }) {
  const link = (name, i) =>
    Object.assign(element("a", "", i ? name : "Download everything"), { href: `/runs/${run}/files/${name}`, download: name });
  const copy = element("button", "", "Copy");
  copy.addEventListener("click", () => navigator.clipboard.writeText(command).then(() => (copy.textContent = "Copied")));
  return [element("p", "downloads", ...names.map(link)), element("p", "command", element("code", "", command), copy)];
}

function forget(kind) {
  results.get(kind)?.panel.remove();
  results.get(kind)?.tab.remove();
  results.delete(kind);
}

function select(kind) {
  results.forEach(({ panel, tab }, own) => {
    panel.hidden = own !== kind;
    tab.setAttribute("aria-pressed", own === kind);
  });
}

function showResult(kind, result) {
  forget(kind);
  if (kind === "learn" || kind === "index") forget("fit");
  const panel = fill(element("div", "panel"), result.html);
  const tab = element("button", "", TITLES[kind]);
  const order = element("p", "faint", "The first model is the sublexical one, and the second the indexed one.");
  panel.querySelector(".headline").after(...(kind === "fit" && models().length > 1 ? [order] : []), ...keepsakes(result));
  tab.addEventListener("click", () => select(kind));
  results.set(kind, { ...result, panel, tab });
  $("#panels").append(panel);
  $("#tabs").append(tab);
  $("#results").hidden = false;
  $("#bench").hidden = !models().length;
  select(kind);
  offerAttributes();
  tryWord();
  tryConstraint();
  tab.focus({ preventScroll: true });
  $(kind === "learn" || kind === "index" ? "#bench" : "#results").scrollIntoView();
}

function offerAttributes() {
  const names = new Set(models().flatMap((kind) => results.get(kind).attributes));
  const input = (name) => Object.assign(element("input", ""), { type: "text", name: `attribute:${name}` });
  $("#attributes").replaceChildren(...[...names].map((name) => element("label", "", name, input(name))));
}

async function answer(kind, what, given) {
  try {
    return fill(element("div", ""), (await ask(`/runs/${results.get(kind).run}/${what}`, given)).html);
  } catch ({ problems }) {
    return showProblems(element("ul", "problems"), problems);
  }
}

const tryWord = whenSettled(async (isCurrent) => {
  const text = $("#word").value.trim();
  const given = [["text", text], ...[...$("#attributes").querySelectorAll("input")].map((own) => [own.name, own.value])];
  const titled = async (kind) => element("div", "", element("h3", "", TITLES[kind]), await answer(kind, "word", given));
  const answers = await Promise.all(text ? models().map(titled) : []);
  if (isCurrent()) $("#word-answers").replaceChildren(...answers);
}, 40);

const tryConstraint = whenSettled(async (isCurrent) => {
  const text = $("#constraint").value.trim();
  const answers = text && models().length ? [await answer(models()[0], "constraint", [["text", text]])] : [];
  if (isCurrent()) $("#constraint-answers").replaceChildren(...answers);
}, 250);

setup.addEventListener("submit", (event) => {
  event.preventDefault();
  perform(task(), "/runs", fields());
});
$("#cancel").addEventListener("click", () => running && (running.cancelled = true));
$("#word").addEventListener("input", tryWord);
$("#attributes").addEventListener("input", tryWord);
$("#constraint").addEventListener("input", tryConstraint);
$("#responses").addEventListener("change", async ({ target }) => {
  const runs = models().map((kind) => ["run", results.get(kind).run]);
  if (target.files[0]) await perform("fit", "/evaluations", [["responses", target.files[0]], ...runs]);
  target.value = "";
});
