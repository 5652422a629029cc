// How the file in view is read: its statement, its problems at their rows, and its columns' roles.

import { find, redraw, showHtml } from "./dom.js";
import { grid, isLoaded, loaded, shownFile } from "./editor.js";
import { runProblems } from "./form.js";
import { located, messageItems, nameControls, unfoldFor, withControls } from "./messages.js";
import { strayButton, strayChoices } from "./roles.js";
import { call, isSaving, latestOnly } from "./server.js";
import { onChange, projectPath, render, shownSlot, store } from "./store.js";

const UNREAD = { summary: "", problems: [], notices: [], details: "" };
let previewed = "", isPreviewing = false;
let decorated = {}; // the content of the grid, and what its messages were last drawn from

async function fetchPreview() {
  try {
    return await call("GET", projectPath(`/previews/${store.view.task}`));
  } catch (refusal) {
    if (!refusal.status) previewed = ""; // so that it is asked for again
    return {};
  }
}

const preview = latestOnly(fetchPreview, (checks) => {
  store.preview = checks;
  isPreviewing = false;
  if (previewed) render();
});

function previewIfChanged() {
  const signature = [store.project.id, store.view.task, store.project.previews[store.view.task]].join();
  if (isSaving() || signature === previewed) return;
  previewed = signature;
  isPreviewing = true;
  preview();
}

function hintFor(slot) {
  const otherwise = slot.default ? ` By default: ${slot.default}.` : "";
  return `${slot.isArgument ? "" : "Optional. "}${slot.help}${otherwise}`;
}

function showMessages(list, messages) {
  redraw(list, messages, () => {
    unfoldFor(messages);
    return messageItems(messages);
  });
}

function showBelowGrid(check) {
  const problems = loaded.problems.length ? loaded.problems : check.problems;
  find("#read").textContent = check.summary.replaceAll("`", "") || (problems.length ? "" : hintFor(shownSlot()));
  find("#read").className = check.summary ? "" : "faint";
  showMessages(find("#file-problems"), problems);
  showMessages(find("#file-notices"), check.notices);
  const strays = strayChoices(shownSlot().key);
  redraw(find("#chosen-columns"), strays, () => strays.map(strayButton));
  find("#details").hidden = !check.details;
  redraw(find("#details div"), check.details, () => {
    const tables = showHtml(element("div", ""), check.details);
    nameControls(tables, store.view.task);
    return [tables];
  });
}

function messagesByRow(messagesByKind) {
  const byRow = new Map();
  for (const [kind, messages] of Object.entries(messagesByKind)) {
    for (const { file, rows, text } of messages.map(located)) {
      if (file !== shownFile()?.nameAsRead) continue;
      for (const row of rows) byRow.set(row, [...(byRow.get(row) ?? []), { kind, text }]);
    }
  }
  return byRow;
}

// A problem of this file may have been found while another was read, or by a run.
function showInGrid(check) {
  const found = Object.values(store.preview).flatMap((other) => other.problems);
  const problems = [...new Set([...found, ...runProblems()])];
  const signature = JSON.stringify([problems, previewed, isPreviewing, store.project.options]);
  if (decorated.loaded === loaded && decorated.signature === signature) return;
  decorated = { loaded, signature };
  const byRow = messagesByRow({ problem: problems, notice: check.notices });
  const paragraph = ({ kind, text }) => element("p", kind, ...withControls(text, store.view.task));
  grid.decorate(check.headerRow, (number) => (byRow.get(number) ?? []).map(paragraph));
}

onChange(() => {
  previewIfChanged();
  find("#editor").setAttribute("aria-busy", isPreviewing || !isLoaded() || grid.isHeld);
  const check = (shownFile() && store.preview[shownSlot().key]) || UNREAD;
  showBelowGrid(check);
  if (isLoaded()) showInGrid(check);
});
