// The file in view: its cells or its text, and how it is read.

import { find, redraw, showHtml } from "./dom.js";
import { runProblems } from "./form.js";
import { Grid } from "./grid.js";
import { located, messageItems, nameControls, unfoldFor, withControls } from "./messages.js";
import { heading, strayButton, strayChoices } from "./roles.js";
import { call, isSaving, latestOnly, Refusal, whenSaved } from "./server.js";
import { change, go, onChange, projectPath, render, shownSlot, slots, store } from "./store.js";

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
let decorated = ""; // what its headings and messages were last drawn from
let atRows = new Map(); // the messages of each row number

const file = (slot = shownSlot().key) => store.project.files[slot];
const versionOf = (kept) => kept ? [kept.digest, kept.encoding, kept.sheet].join() : "";
const filePath = (slot) => projectPath(`/files/${slot}`);

const grid = new Grid(find("#grid"), {
  changed: () => save({ rows: grid.rows, delimiter: loaded.content.delimiter }),
  heading: (column) => heading(loaded.slot, column),
  messagesAt: (number) => (atRows.get(number) ?? []).map(({ text, className }) =>
    element("p", className, ...withControls(text, store.view.task))),
  isHeader: (number) => number === store.preview[loaded.slot]?.headerRow,
  pasteLines,
  undo: () => stepThroughHistory("undo"),
  redo: () => stepThroughHistory("redo"),
  leave: () => find("#find").focus(),
});

function save(body) {
  const edited = loaded;
  find("#undone").textContent = "";
  return change("PUT", `/projects/${edited.project}/files/${edited.slot}`, body, edited.slot, (project) => {
    edited.version = versionOf(project.files[edited.slot]); // so it is not loaded again
    edited.content.sheets = [];
  });
}

// Lines without tabs may be CSV, or a Praat file.
async function pasteLines(text) {
  const content = await call("POST", "/pasted", new Blob([text]));
  if (!content.isWhole) await change("PUT", filePath(loaded.slot), { text });
  return content.isWhole ? content.rows : [];
}

// What is typed meanwhile is laid over the restored table. What has changed comes into view.
async function stepThroughHistory(step) {
  const release = grid.hold();
  try {
    await whenSaved();
    const before = store.project;
    await change("POST", projectPath(`/${step}`));
    const changed = changedOptions(before, store.project);
    const slot = slots().find(({ key }) => changed.some((option) => option.key === key));
    if (!isLoaded()) await load();
    release();
    if (slot && !changed.some((option) => option.key === shownSlot().key)) go({ slot: slot.key }, { isStep: false });
    const labels = [...new Set(changed.map((option) => option.label))].join(", ");
    find("#undone").textContent = labels && `${step === "undo" ? "Undone" : "Redone"}: ${labels}`;
  } finally {
    release();
  }
}

function changedOptions(before, after) {
  const valueIn = (project, { key }) => JSON.stringify(project.files[key] ?? project.options[key]);
  const options = [...store.commands.values()].flatMap((command) => command.options);
  return options.filter((option) => valueIn(before, option) !== valueIn(after, option));
}

async function fetchContent() {
  const [project, slot] = [store.project.id, shownSlot().key];
  const wanted = { project, slot, problems: [] };
  await whenSaved();
  wanted.version = versionOf(file(slot));
  if (!file(slot)) return { ...wanted, content: store.textSlots.includes(slot) ? { text: "" } : { rows: [], delimiter: "\t", isWhole: true } };
  try {
    return { ...wanted, content: await call("GET", filePath(slot)) };
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.status)) throw refusal;
    return { ...wanted, content: {}, problems: refusal.problems };
  }
}

const load = latestOnly(fetchContent, async (fetched) => {
  const isSameFile = fetched.project === loaded.project && fetched.slot === loaded.slot;
  if (isSameFile && isSaving() && !grid.isHeld) return; // something newer has been typed since
  const { text, rows, isWhole, sheets } = fetched.content;
  const wasEditable = loaded.content.isWhole;
  loaded = fetched;
  find("#text").hidden = text === undefined;
  find("#table").hidden = !rows;
  find("#text").value = text ?? "";
  find("#grid-hint").textContent = isWhole ? HINT : TOO_LARGE;
  decorated = "";
  if (!isSameFile) find("#find").value = find("#found").textContent = "";
  grid.countsLines = !sheets?.length;
  if (rows && isSameFile && isWhole && wasEditable) await grid.update(rows);
  else if (rows) await grid.load(rows, isWhole);
  render();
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
  find("#encoding-field").hidden = !file() || file().isTyped || sheets.length > 0;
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
  if (signature === decorated || !isLoaded() || grid.isBuilding) return;
  decorated = signature;
  atRows = messagesByRow(everywhere, check.notices);
  grid.refresh();
}

onChange(() => {
  if (!isSaving() && previewSignature() !== previewed) {
    previewed = previewSignature();
    isPreviewing = true;
    preview();
  }
  const isOtherFile = loaded.project !== store.project.id || loaded.slot !== shownSlot().key;
  if (isOtherFile || !(isLoaded() || isSaving())) load();
  find("#table").inert = find("#text").inert = isOtherFile;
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
find("#undo").addEventListener("click", () => stepThroughHistory("undo"));
find("#redo").addEventListener("click", () => stepThroughHistory("redo"));
find("#insert-row").addEventListener("click", () => grid.insertRow());
find("#delete-rows").addEventListener("click", () => grid.deleteRows());
find("#find").addEventListener("input", ({ target }) => {
  matches = grid.search(target.value);
  showMatch(0);
});
find("#find").addEventListener("keydown", ({ key }) => key === "Enter" && showMatch(shownMatch + 1));

document.addEventListener("showrow", async ({ detail: { slot, row } }) => {
  go({ slot }, { isStep: false });
  await whenSaved();
  if (!isLoaded() || grid.isBuilding) await load();
  find("#editor").scrollIntoView({ block: "nearest" });
  if (!loaded.content.rows) return find("#text").focus();
  await grid.showRowNumber(row);
  grid.focus();
});

addEventListener("beforeunload", (event) => {
  if (grid.isEditing) grid.focus(); // which enters the cell
  if (isSaving()) event.preventDefault();
});
