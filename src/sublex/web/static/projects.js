// The side bar: projects, examples, and this project's runs.

import { ask, button, find, redraw, setValue, useArrows } from "./dom.js";
import { call, send, whenSaved } from "./server.js";
import { onChoice, openModel } from "./slots.js";
import { change, enter, go, onChange, ownRuns, projectPath, store } from "./store.js";

export const newProject = (wanted = {}) => send("POST", "/projects", wanted);

// The one that was last changed, or else a new one.
export async function latestProject() {
  const { projects: [latest] } = await call("GET", "/start");
  return latest ? call("GET", `/projects/${latest}`) : newProject();
}

const moment = (seconds) => new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

async function chooseProject() {
  const others = store.project.projects.filter(({ id }) => id !== store.project.id);
  const choice = await ask("Projects", `They are kept in ${store.folder}, which only your account can open.`, [
    ["new", "Start a new project"],
    ...others.map(({ id, name, changedAt }) => [id, `Open ${name} (${moment(changedAt)})`]),
    ["delete", `Delete ${store.project.name}…`],
  ]);
  await whenSaved();
  if (choice === "new") enter(await newProject({ instead_of: store.project.id }));
  else if (choice === "delete") await deleteProject();
  else if (choice) enter(await call("GET", `/projects/${choice}`));
}

async function deleteProject() {
  const text = "Its copies of your files, its settings and all its runs go for good. Your original files are not touched.";
  if (!await ask(`Delete ${store.project.name}?`, text, [[false, "Keep it"], [true, "Delete it"]])) return;
  await change("DELETE", projectPath());
  enter(await latestProject(), {}, { isStep: false });
}

async function chooseExample() {
  const choices = store.examples.map(({ name, title }) => [name, title]);
  const example = await ask("Examples", "Each opens as a project of its own.", choices);
  if (example) enter(await newProject({ example, instead_of: store.project.id }));
}

function stateOf(run) {
  if (run.isRunning) return "running";
  if (run.problems.length) return "failed";
  return run.changed.length ? "out of date" : "";
}

function runButton(run) {
  const show = () => {
    go({ run: run.id, compare: "", task: store.commands.has(run.command) ? run.command : store.view.task });
    find("#result").focus();
  };
  const made = button(run.name, show, "");
  made.append(" ", element("small", "", stateOf(run)));
  made.dataset.id = run.id;
  made.setAttribute("aria-current", run.id === store.view.run);
  return made;
}

onChange(() => {
  document.title = `${store.project.name} · sublex`;
  setValue(find("#project-name"), store.project.name);
  const runs = ownRuns();
  const shown = runs.map((run) => [run.id, run.name, stateOf(run)]);
  const title = element("h2", "", runs.length ? "Runs" : "No runs yet");
  redraw(find("#runs"), [shown, store.view.run], () => [title, ...runs.map(runButton)]);
});

useArrows(find("#dialog .choices"));
find("#open-projects").addEventListener("click", chooseProject);
find("#open-examples").addEventListener("click", chooseExample);
find("#project-name").addEventListener("input", ({ target }) => change("PATCH", projectPath(), { name: target.value }, "name"));
onChoice(find("#open-model"), openModel);
