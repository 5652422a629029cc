// The file in view: its cells or its text, and how it is read.

import { find, redraw, showHtml } from "./dom.js";
import { runProblems } from "./form.js";
import { Grid } from "./grid.js";
import { located, messageItems, nameControls, unfoldFor, withControls } from "./messages.js";
import { heading, strayButton, strayChoices } from "./roles.js";
import { call, isSaving, latestOnly, Refusal, whenSaved } from "./server.js";
import { change, go, onChange, projectPath, render, shownSlot, store } from "./store.js";

const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)", "windows-1252": "Windows-1252", "macintosh": "Mac Roman",
  "windows-1250": "Central European", "windows-1257": "Baltic", "windows-1251": "Cyrillic", "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1253": "Greek", "windows-1254": "Turkish", "windows-1255": "Hebrew", "windows-1256": "Arabic",
  "windows-1258": "Vietnamese", "windows-874": "Thai", "iso-8859-2": "Latin-2", "iso-8859-15": "Latin-9",
  "shift_jis": "Japanese (Shift JIS)", "euc-jp": "Japanese (EUC)", "euc-kr": "Korean", "gb18030": "Chinese (GB)", "big5": "Chinese (Big5)",
  "utf-16le": "Unicode (UTF-16)",
};
const HINT = "Type or paste. Tab and Enter move on; Esc leaves the table.";
const TOO_LARGE = "Too large to edit here: this is its top left corner. All of it is used.";

let loaded = { content: {}, problems: [] }; // what the grid or the text box holds: project, slot, version, content
let atRows = new Map(); // the messages of each row number

const file = (slot = shownSlot().key) => store.project.files[slot];
const versionOf = (kept) => kept ? [kept.digest, kept.encoding, kept.sheet].join() : "";
const filePath = (slot) => projectPath(`/files/${slot}`);
const stepThroughHistory = (step) => () => change("POST", projectPath(`/${step}`));

const grid = new Grid(find("#grid"), {
  changed: () => save({ rows: grid.rows, delimiter: loaded.content.delimiter }),
  heading: (column) => heading(loaded.slot, column),
  messagesAt: (number) => (atRows.get(number) ?? []).map(({ text, className }) =>
    element("p", className, ...withControls(text, store.view.task))),
  isHeader: (number) => number === store.preview[loaded.slot]?.headerRow,
  paste,
  undo: stepThroughHistory("undo"),
  redo: stepThroughHistory("redo"),
  leave: () => find("#find").focus(),
});

function save(body) {
  const edited = loaded;
  return change("PUT", `/projects/${edited.project}/files/${edited.slot}`, body, edited.slot, (project) => {
    edited.version = versionOf(project.files[edited.slot]); // so it is not loaded again
    edited.content.sheets = [];
  });
}

async function paste(text) {
  if (!/[\t\n]/.test(text.replace(/\r?\n$/, ""))) return grid.pasteBlock([[text.replace(/\r?\n$/, "")]]);
  const content = await call("POST", "/pasted", new Blob([text]));
  if (content.isWhole) return grid.pasteBlock(content.rows);
  return change("PUT", filePath(loaded.slot), { text }); // a Praat file, or too much for the grid
}

async function fetchContent() {
  const [project, slot] = [store.project.id, shownSlot().key];
  const wanted = { project, slot, version: versionOf(file(slot)), problems: [] };
  if (!file(slot)) return { ...wanted, content: store.textSlots.includes(slot) ? { text: "" } : { rows: [], delimiter: "\t", isWhole: true } };
  try {
    return { ...wanted, content: await call("GET", filePath(slot)) };
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.status)) throw refusal;
    return { ...wanted, content: {}, problems: refusal.problems };
  }
}

let building = Promise.resolve();
const load = latestOnly(async () => (await building, fetchContent()), (fetched) => {
  const keepsPlace = fetched.project === loaded.project && fetched.slot === loaded.slot;
  const { text, rows, isWhole, sheets } = fetched.content;
  loaded = fetched;
  find("#text").hidden = text === undefined;
  find("#table").hidden = !rows;
  find("#text").value = text ?? "";
  find("#grid-hint").textContent = isWhole ? HINT : TOO_LARGE;
  if (!keepsPlace) find("#find").value = find("#found").textContent = "";
  if (rows) building = grid.load(rows, { isEditable: isWhole, countsLines: !sheets?.length, keepsPlace });
  building.then(render);
});

function isLoaded() {
  return loaded.project === store.project.id && loaded.slot === shownSlot().key && loaded.version === versionOf(file());
}

function previewSignature() {
  const { id, files, options, latestModel } = store.project;
  const bearing = Object.entries(options).filter(([key]) => key.endsWith(".model") || !store.commands.has(key.split(".")[0]) || key.startsWith("wugs."));
  return JSON.stringify([id, store.view.task, files, bearing, latestModel, store.project.applicable]);
}

let previewed = "", isPreviewing = false;
const preview = latestOnly(
  () => call("GET", projectPath(`/previews/${store.view.task}`)).catch((refusal) => {
    if (!refusal.status) previewed = "";
    return {};
  }),
  (checks) => {
    store.preview = checks;
    isPreviewing = false;
    if (previewed) render();
  });

function showFileControls() {
  const sheets = loaded.content.sheets ?? [];
  find("#choose-file").setAttribute("aria-label", `Choose a file: ${shownSlot().label}`);
  find("#text").setAttribute("aria-label", `${shownSlot().label}, as text`);
  find("#encoding-field").hidden = !file() || sheets.length > 0;
  find("#encoding").value = file()?.encoding ?? "utf-8";
  find("#sheet-field").hidden = sheets.length < 2;
  redraw(find("#sheet"), sheets, () => sheets.map((name, index) => new Option(name, index ? name : "")));
  find("#sheet").value = file()?.sheet ?? "";
  find("#remove-file").hidden = !file();
  find("#undo").disabled = !store.project.canUndo;
  find("#redo").disabled = !store.project.canRedo;
}

function messagesByRow(problems, notices) {
  const byRow = new Map();
  for (const [className, messages] of [["problem", problems], ["notice", notices]]) {
    for (const { file: name, rows, text } of messages.map(located)) {
      for (const row of name === file()?.nameAsRead ? rows : []) {
        byRow.set(row, [...(byRow.get(row) ?? []), { text, className }]);
      }
    }
  }
  return byRow;
}

let decorated = "";
function showReading() {
  const slot = shownSlot();
  const check = (file() && store.preview[slot.key]) || { problems: [], notices: [], details: "" };
  const problems = loaded.problems.length ? loaded.problems : check.problems;
  const otherwise = slot.default ? ` By default: ${slot.default}.` : "";
  const hint = `${slot.isArgument ? "" : "Optional. "}${slot.help}${otherwise}`;
  find("#read").textContent = check.summary?.replaceAll("`", "") || (problems.length ? "" : hint);
  find("#read").className = check.summary ? "" : "faint";
  redraw(find("#file-problems"), problems, () => (unfoldFor(problems), messageItems(problems)));
  redraw(find("#file-notices"), check.notices, () => (unfoldFor(check.notices), messageItems(check.notices)));
  const strays = strayChoices(slot.key);
  redraw(find("#chosen-columns"), strays, () => strays.map(strayButton));
  find("#details").hidden = !check.details;
  redraw(find("#details div"), check.details, () => {
    const tables = showHtml(element("div", ""), check.details);
    nameControls(tables, store.view.task);
    return [tables];
  });

  const everywhere = [...new Set([...Object.values(store.preview).flatMap((other) => other.problems), ...runProblems()])];
  const signature = JSON.stringify([everywhere, check.notices, check.columns, check.uses, check.headerRow, store.project.options, store.view.task, loaded.slot]);
  if (signature === decorated || !isLoaded()) return;
  decorated = signature;
  atRows = messagesByRow(everywhere, check.notices);
  building.then(() => grid.refresh());
}

onChange(() => {
  if (!isSaving() && previewSignature() !== previewed) {
    previewed = previewSignature();
    isPreviewing = true;
    preview();
  }
  if (!isLoaded() && !(isSaving() && loaded.slot === shownSlot().key)) load();
  find("#table").inert = find("#text").inert = loaded.project !== store.project.id || loaded.slot !== shownSlot().key;
  find("#editor").setAttribute("aria-busy", isPreviewing || !isLoaded() || grid.isBuilding);
  showFileControls();
  showReading();
});

function readOtherwise() {
  change("PATCH", filePath(loaded.slot), { encoding: find("#encoding").value, sheet: find("#sheet").value });
}

let matches = [], shownMatch = 0;
function showMatch(index) {
  shownMatch = index % (matches.length || 1);
  const none = find("#find").value.trim() ? "no match" : "";
  find("#found").textContent = matches.length ? `${shownMatch + 1} of ${matches.length.toLocaleString("en")}` : none;
  if (matches.length) grid.show(...matches[shownMatch]);
}

find("#encoding").append(...Object.entries(ENCODINGS).map(([name, label]) => new Option(label, name)));
find("#encoding").addEventListener("change", readOtherwise);
find("#sheet").addEventListener("change", readOtherwise);
find("#text").addEventListener("input", ({ target }) => save({ text: target.value }));
find("#remove-file").addEventListener("click", () => change("DELETE", filePath(shownSlot().key)));
find("#undo").addEventListener("click", stepThroughHistory("undo"));
find("#redo").addEventListener("click", stepThroughHistory("redo"));
find("#insert-row").addEventListener("click", () => grid.insertRow()?.then(() => grid.focus()));
find("#delete-rows").addEventListener("click", () => grid.deleteRows()?.then(() => grid.focus()));
find("#find").addEventListener("input", ({ target }) => {
  matches = grid.search(target.value);
  showMatch(0);
});
find("#find").addEventListener("keydown", ({ key }) => key === "Enter" && showMatch(shownMatch + 1));

document.addEventListener("showrow", async ({ detail: { slot, row } }) => {
  go({ slot }, { isStep: false });
  await whenSaved();
  if (!isLoaded()) await load();
  await building;
  find("#editor").scrollIntoView({ block: "nearest" });
  if (!loaded.content.rows) return find("#text").focus();
  await grid.showRowNumber(row);
  grid.focus();
});

addEventListener("beforeunload", (event) => {
  if (isSaving() || grid.isEditing) event.preventDefault();
});
