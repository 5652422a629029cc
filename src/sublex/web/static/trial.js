// Trying a word or a constraint on the models in view.

import { runLabel } from "./controls.js";
import { button, find, menu, redraw, setValue, showHtml, useArrows } from "./dom.js";
import { messageItems, nameControls } from "./messages.js";
import { shownRuns } from "./result.js";
import { call, latestOnly } from "./server.js";
import { change, onChange, projectPath, render, start, store } from "./store.js";

const startingPoints = new Map(); // of each run with a model of pairs: its symbols, attributes and example
const asked = new Set();
let isTableauOpen = false;
const [wordBox, constraintBox] = [find("#word"), find("#constraint")];

const triedRuns = () => shownRuns().filter((run) => startingPoints.has(run.id));
const attributeValues = () => Object.fromEntries([...find("#attributes").querySelectorAll("select")].map((select) => [select.dataset.id, select.value]));

const unsaved = new Map(); // what has been entered here, until the project has it
const remembered = (name) => unsaved.get(`${store.project.id} ${name}`) ?? store.project.trial[name];

// It is saved once `first` has settled, so that an answer does not wait for it.
async function remember(name, value, first) {
  const [key, path] = [`${store.project.id} ${name}`, projectPath()];
  unsaved.set(key, value);
  await Promise.allSettled([first]);
  if (unsaved.get(key) !== value) return;
  await change("PATCH", path, { trial: { [name]: value } }, `trial ${name}`);
  if (unsaved.get(key) === value) unsaved.delete(key);
}

async function fetchStartingPoint(run) {
  asked.add(run.id);
  const point = await call("GET", `/runs/${run.id}/trial`).catch(() => asked.delete(run.id) && {});
  if (!point.palette) return;
  startingPoints.set(run.id, point);
  render();
}

function answerBox(run, { problems, html }, title) {
  const answer = showHtml(element("div", ""), html);
  nameControls(answer, run.command);
  const list = element("ul", "problems", ...messageItems(problems, run.command));
  return element("div", "", title ? element("h3", "", title) : "", list, answer);
}

function chip({ symbol, isKnown }) {
  const made = element("bdi", isKnown ? "segment" : "segment against", symbol);
  if (!isKnown) made.title = "No word of the lexicon has this.";
  return made;
}

const tryWord = latestOnly(async () => {
  const body = { text: wordBox.value.trim(), attributes: attributeValues() };
  const runs = body.text ? triedRuns() : [];
  return Promise.all(runs.map(async (run) => [run, await call("POST", `/runs/${run.id}/word`, body)]));
}, (answers) => {
  const title = (run) => [answers.length > 1 && runLabel(run), run.changed.length && "out of date"].filter(Boolean).join(": ");
  const segments = answers[0]?.[1].segments ?? [];
  find("#segments").replaceChildren(...(segments.length ? [element("span", "faint", "read as"), ...segments.map(chip)] : []));
  find("#word-answers").replaceChildren(...answers.map(([run, answer]) => answerBox(run, answer, title(run))));
  for (const word of find("#word-answers").querySelectorAll(".word")) word.open = isTableauOpen;
});

const tryConstraint = latestOnly(async () => {
  const [[run], text] = [triedRuns(), constraintBox.value.trim()];
  return run && text ? [run, await call("POST", `/runs/${run.id}/constraint`, { text })] : [];
}, ([run, answer]) => {
  find("#constraint-answer").replaceChildren(run ? answerBox(run, answer) : "");
  const isValid = Boolean(run) && !answer.problems.length;
  const obstacle = isValid ? obstacleToAdding(run) : "";
  find("#add-constraint").hidden = !isValid || Boolean(obstacle);
  find("#cannot-add").textContent = obstacle;
});

function obstacleToAdding(run) {
  if (run.command === "load") return "To add it, learn from this model’s pairs.";
  return run.changed.length ? "To add it, first bring back this run’s data and settings, or run again." : "";
}

function paletteKey(symbol, separator, index) {
  const key = button(symbol, (event) => {
    const before = wordBox.value.slice(0, wordBox.selectionStart);
    const lead = before && !before.endsWith(separator) ? separator : "";
    wordBox.setRangeText(lead + symbol, wordBox.selectionStart, wordBox.selectionEnd, "end");
    if (event.detail) wordBox.focus(); // by keyboard, one stays in the palette
    wordBox.dispatchEvent(new Event("input", { bubbles: true }));
  }, "form");
  key.tabIndex = index ? -1 : 0;
  return key;
}

function attributeMenu([name, values]) {
  const select = menu([...values.map((value) => [value, value]), ["", "not known"]]);
  const kept = remembered(`attribute ${name}`);
  select.value = values.includes(kept) || kept === "" ? kept : values[0] ?? "";
  select.dataset.id = name;
  select.addEventListener("change", () => {
    remember(`attribute ${name}`, select.value);
    tryWord();
  });
  return element("label", "field", name, select);
}

let tried = "";
onChange(() => {
  shownRuns().filter((run) => run.hasModel && !asked.has(run.id)).forEach(fetchStartingPoint);
  const runs = triedRuns();
  find("#trial").hidden = !runs.length;
  if (!runs.length) return;
  const { palette, separator, example } = startingPoints.get(runs[0].id);
  const attributes = [...new Map(runs.flatMap((run) => startingPoints.get(run.id).attributes))];
  redraw(find("#palette"), [palette, separator], () => palette.map((symbol, index) => paletteKey(symbol, separator, index)));
  redraw(find("#attributes"), [store.project.id, attributes], () => attributes.map(attributeMenu));
  setValue(wordBox, remembered("word") ?? example);
  setValue(constraintBox, remembered("constraint") ?? "");
  const signature = JSON.stringify(runs.map((run) => [run.id, run.changed.length > 0]));
  if (signature === tried) return;
  tried = signature;
  tryWord();
  tryConstraint();
});

useArrows(find("#palette"));
find("#word-answers").addEventListener("click", ({ target }) => {
  const word = target.closest(".word > summary")?.parentNode;
  if (word) isTableauOpen = !word.open;
});
wordBox.addEventListener("input", () => remember("word", wordBox.value, tryWord()));
constraintBox.addEventListener("input", () => remember("constraint", constraintBox.value, tryConstraint()));
find("#add-constraint").addEventListener("click", async () => {
  if (!await start(`/runs/${triedRuns()[0].id}/added-constraint`, { text: constraintBox.value })) return;
  remember("constraint", "");
  find("#result").focus();
});
