// The run in view, and the one that it is compared with.

import { runLabel } from "./controls.js";
import { ask, button, find, redraw, setValue, showHtml, warn } from "./dom.js";
import { run as startRun } from "./form.js";
import { nameControls } from "./messages.js";
import { call, request } from "./server.js";
import { change, go, onChange, ownRuns, refresh, runOf, store } from "./store.js";

const POLL = 250; // milliseconds

const isFinished = (run) => Boolean(run) && !run.isRunning && !run.problems.length;

// The finished runs in view: none, one or two.
export function shownRuns() {
  const [run, other] = [runOf(store.view.run), runOf(store.view.compare)];
  return isFinished(run) ? [run, other].filter(isFinished) : [];
}

async function download(run, name) {
  const address = URL.createObjectURL(await (await request("GET", `/runs/${run.id}/files/${name}`)).blob());
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function downloads(run, { everything, files, command }) {
  const link = (name, label = name, className = "link") => button(label, () => download(run, name), className);
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  });
  const repeat = element("p", "actions command", element("span", "faint", "In the unpacked download, this repeats the run:"), element("code", "", command), copy);
  repeat.hidden = !command;
  const more = element("details", "", element("summary", "", "Single files, and the command"), element("p", "actions", ...files.map((name) => link(name))), repeat);
  return element("div", "downloads", element("p", "actions", link(everything, "Download everything", ""), link("report.html")), more);
}

function report(run, hasTitle) {
  const holder = element("article", "report", element("p", "faint", "Loading…"));
  call("GET", `/runs/${run.id}`).then((result) => {
    const page = element("div", "");
    holder.replaceChildren(hasTitle ? element("h2", "", runLabel(run)) : "", downloads(run, result), page);
    nameControls(showHtml(page, result.html), run.command);
  }, (refusal) => holder.replaceChildren(element("p", "against", refusal.message)));
  return holder;
}

function comparison([run, other]) {
  const holder = element("div", "");
  call("GET", `/runs/${run.id}/comparisons/${other.id}`).then(({ html }) => showHtml(holder, html));
  return holder;
}

function showHeading(run) {
  setValue(find("#run-name"), run.name);
  find("#progress").hidden = !run.isRunning;
  find("#step").textContent = `${run.step}…`;
  for (const control of document.querySelectorAll("#result .finished")) control.hidden = run.isRunning;
  find("#stale").hidden = !run.changed.length;
  find("#stale span").textContent = `Out of date. Changed since this run: ${run.changed.join(", ")}.`;
  find("#result").classList.toggle("is-stale", run.changed.length > 0);
  const others = store.project.runs.filter((other) => other !== run && isFinished(other));
  const choices = [["", "nothing"], ...others.map((other) => [other.id, runLabel(other)])];
  redraw(find("#compare"), choices, () => choices.map(([id, label]) => new Option(label, id)));
  find("#compare").value = runOf(store.view.compare)?.id ?? "";
}

async function deleteRun() {
  const { id } = runOf(store.view.run);
  const next = ownRuns().find((run) => run.id !== id && isFinished(run));
  await change("DELETE", `/runs/${id}`);
  go({ run: next?.id, compare: "" }, { isStep: false });
  find("#run").focus();
  await refresh();
}

let poll;
function followRuns() {
  clearTimeout(poll);
  if (!ownRuns().some((run) => run.isRunning)) return;
  poll = setTimeout(() => refresh().catch((refusal) => warn(refusal.message)).finally(followRuns), POLL);
}

let awaited; // the run whose progress is in view
onChange(() => {
  const [run, runs] = [runOf(store.view.run), shownRuns()];
  find("#result").hidden = !run || run.problems.length > 0;
  if (run) showHeading(run);
  const shown = runs.map(({ id }) => id);
  redraw(find("#reports"), shown, () => runs.map((one) => report(one, runs.length > 1)));
  redraw(find("#comparison"), shown, () => runs.length > 1 ? [comparison(runs)] : []);
  if (run && run.id === awaited && !run.isRunning && find("#result") === document.activeElement) {
    find(run.problems.length ? "#problems" : "#result").scrollIntoView({ block: run.problems.length ? "nearest" : "start" });
  }
  awaited = run?.isRunning ? run.id : undefined;
  followRuns();
});

find("#compare").addEventListener("change", ({ target }) => go({ compare: target.value }));
find("#run-name").addEventListener("input", async ({ target }) => {
  await change("PATCH", `/runs/${store.view.run}`, { name: target.value }, `name of ${store.view.run}`);
  await refresh();
});
find("#run-again").addEventListener("click", () => startRun(runOf(store.view.run).command));
find("#restore").addEventListener("click", () => change("POST", `/runs/${store.view.run}/restore`));
find("#cancel").addEventListener("click", deleteRun);
find("#delete-run").addEventListener("click", async () => {
  const title = `Delete ${runOf(store.view.run).name}?`;
  if (await ask(title, "Its results go for good.", [[false, "Keep it"], [true, "Delete it"]])) await deleteRun();
});
