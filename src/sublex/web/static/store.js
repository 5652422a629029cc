// What the page knows. The server has the project; the address has what this tab is looking at.

import { warn } from "./dom.js";
import { call, isSaving, Refusal, send } from "./server.js";

export const store = {
  commands: new Map(),
  project: null,
  view: {}, // project, task, slot, run, compare
  preview: {}, // how each slot is read
  refusal: [], // why the last Run did not start
};

const listeners = [];
const otherTabs = new BroadcastChannel("sublex");

export const onChange = (listener) => listeners.push(listener);
export const render = () => listeners.forEach((listener) => listener());

export const command = () => store.commands.get(store.view.task);
export const runOf = (id) => store.project.runs.find((run) => run.id === id);
export const ownRuns = () => store.project.runs.filter((run) => run.project === store.project.id);
export const projectPath = (path = "") => `/projects/${store.project.id}${path}`;

export function applicable(task = store.view.task) {
  const names = store.project.applicable[task];
  return store.commands.get(task).options.filter((option) => names.includes(option.name));
}

export const slots = () => applicable().filter((option) => option.kind === "file");
export const shownSlot = () => slots().find((slot) => slot.key === store.view.slot) ?? slots()[0];

export function go(changes, { isStep = true } = {}) {
  const view = Object.fromEntries(Object.entries({ ...store.view, ...changes }).filter(([, value]) => value));
  const address = `#${new URLSearchParams(view)}`;
  if (address !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", address);
  store.view = view;
  render();
}

export function chooseTask(task) {
  store.refusal = [];
  const latest = ownRuns().find((run) => run.command === task);
  go({ task, slot: "", compare: "", run: latest?.id ?? store.view.run });
  return change("PATCH", projectPath(), { task }, "task");
}

// Shows a project, as it was left unless `view` says otherwise.
export function enter(project, view = {}, options = {}) {
  if (project.id !== store.project?.id) store.preview = {};
  warn("");
  Object.assign(store, { project, view: {}, refusal: [] });
  const task = store.commands.has(view.task) ? view.task : project.task;
  go({ project: project.id, run: ownRuns()[0]?.id, ...view, task }, options);
}

let changes = 0; // by which an answer that a change has overtaken is known

// Sends a change, and shows the state that follows unless more changes are waiting.
// `before` sees that state first.
export async function change(method, path, body, subject, before = () => {}) {
  changes += 1;
  const reply = await send(method, path, body, subject && `${store.project.id} ${subject}`);
  otherTabs.postMessage("changed");
  if (reply) before(reply);
  if (reply?.id === store.project.id) {
    Object.assign(store, { project: reply, refusal: [] });
    if (!isSaving()) render();
  }
  return reply;
}

export function setOptions(options) {
  Object.assign(store.project.options, options);
  return change("PATCH", projectPath(), { options }, Object.keys(options).join());
}

export async function refresh() {
  if (!store.project || isSaving()) return;
  const [asked, before] = [store.project.id, changes];
  const project = await call("GET", projectPath());
  if (asked !== store.project.id || before !== changes) return;
  store.project = project;
  render();
}

export const onChangeElsewhere = (listener) => { otherTabs.onmessage = listener; };

// `path` starts a run. A refusal is shown by the Run button.
export async function start(path, body) {
  try {
    const { started } = await change("POST", path, body);
    warn("");
    go({ run: started, compare: "" });
    return started;
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    store.refusal = refusal.problems;
    render();
  }
}
