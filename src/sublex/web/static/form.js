// The tasks, their settings, and the Run button.

import { controlFor, familyNames, modelChoices } from "./controls.js";
import { find, redraw, tab, useArrows } from "./dom.js";
import { messageItems, unfoldFor } from "./messages.js";
import { applicable, chooseTask, command, onChange, projectPath, runOf, shownSlot, start, store } from "./store.js";

const HOMES = {
  "reading": "#reading",
  "more reading": "#more-reading .fields",
  "main": "#settings",
  "more": "#more-settings .fields",
};
const controls = new Map(); // by task and key, each with what it was drawn from

function current(option) {
  const sources = {
    model: () => [modelChoices(option), store.project.latestModel],
    families: () => familyNames(option),
  };
  const [id, drawnFrom] = [`${store.view.task} ${option.key}`, JSON.stringify(sources[option.kind]?.())];
  if (!controls.has(id) || controls.get(id).drawnFrom !== drawnFrom) controls.set(id, { ...controlFor(option), drawnFrom });
  return controls.get(id);
}

// Nodes that stay are not moved, so the one with the focus keeps it.
function arrange(home, nodes) {
  for (const child of [...home.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, index) => {
    if (home.children[index] !== node) home.insertBefore(node, home.children[index] ?? null);
  });
  (home.closest("details") ?? home).hidden = !nodes.length;
}

function showSettings() {
  const isMainShown = shownSlot().key === command().mainSlot;
  const nodes = new Map(["#model", ...Object.values(HOMES)].map((home) => [home, []]));
  for (const option of applicable()) {
    const isElsewhere = ["file", "column"].includes(option.kind);
    if (isElsewhere || (option.panel.includes("reading") && !isMainShown)) continue;
    const control = current(option);
    control.show(store.project.options[option.key]);
    nodes.get(option.isArgument ? "#model" : HOMES[option.panel]).push(control.node);
  }
  for (const [home, children] of nodes) arrange(find(home), children);
  showFoldedCount("#more-reading", "More about this table", "more reading");
  showFoldedCount("#more-settings", "More settings", "more");
}

function showFoldedCount(selector, title, panel) {
  const set = applicable().filter((option) => option.panel === panel && option.key in store.project.options);
  find(`${selector} summary`).textContent = set.length ? `${title} (${set.length} set)` : title;
}

function showTasks() {
  const draw = () => [...store.commands.values()].map(({ name, title }) =>
    tab(name, name === store.view.task, () => chooseTask(name), title));
  redraw(find("#tasks"), store.view.task, draw);
  find("#task-help").textContent = command().help;
  find("#about").textContent = store.project.about;
  find("#about").hidden = !store.project.about;
}

// Those of a failed run stand only until something that it was given changes.
export function runProblems() {
  const run = runOf(store.view.run);
  const isCurrent = run && !run.changed.length && [store.view.task, "load"].includes(run.command);
  return [...store.refusal, ...(isCurrent ? run.problems : [])];
}

function showProblems() {
  const problems = runProblems();
  redraw(find("#problems"), problems, () => {
    unfoldFor(problems);
    return messageItems(problems);
  });
}

export async function run(task = store.view.task) {
  if (await start(projectPath(`/runs/${task}`))) find("#result").focus();
}

useArrows(find("#tasks"));
find("#run").addEventListener("click", () => run());
onChange(() => {
  showTasks();
  showSettings();
  showProblems();
});
