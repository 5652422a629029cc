// The file in view, as cells or as text: loading it, saving it, and undoing.

import { ask, find, redraw } from "./dom.js";
import { Grid } from "./grid.js";
import { heading } from "./roles.js";
import { call, isSaving, latestOnly, whenSaved } from "./server.js";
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

// What the grid or the text box holds: its project, slot and version, and its content or problems.
export let loaded = { content: {}, problems: [] };

export const shownFile = () => store.project.files[shownSlot().key];
const versionOf = (file) => file ? [file.digest, file.encoding, file.sheet].join() : "";
const filePath = (slot) => projectPath(`/files/${slot}`);
const holdsShownSlot = () => loaded.project === store.project.id && loaded.slot === shownSlot().key;
const holdsShownVersion = () => holdsShownSlot() && loaded.version === versionOf(shownFile());
export const isLoaded = () => holdsShownVersion() && !grid.isBuilding;

export const grid = new Grid(find("#grid"), {
  changed: () => save({ rows: grid.rows, delimiter: loaded.content.delimiter }),
  heading: (column) => heading(loaded.slot, column),
  pasteLines,
  undo: () => stepThroughHistory("undo"),
  redo: () => stepThroughHistory("redo"),
  leave: () => find("#find").focus(),
});

async function save(body) {
  const edited = loaded;
  const keepLoaded = (project) => {
    edited.version = versionOf(project.files[edited.slot]);
    edited.content.sheets = [];
  };
  find("#undone").textContent = "";
  try {
    await change("PUT", `/projects/${edited.project}/files/${edited.slot}`, body, edited.slot, keepLoaded);
  } catch (refusal) {
    edited.version = "refused"; // so that the page goes back to what a run would get
    render();
    throw refusal;
  }
}

// Lines without tabs may be CSV. A Praat file, or too much for the grid, can only be a whole file.
async function pasteLines(text) {
  const content = await call("POST", "/pasted", new Blob([text]));
  if (content.isWhole) return content.rows;
  const choices = [[false, "Keep the table"], [true, "Replace it"]];
  if (!shownFile() || await ask("Replace the table?", "What you have pasted is a whole file.", choices)) {
    await change("PUT", filePath(loaded.slot), { text });
  }
  return [];
}

// What is typed meanwhile is laid over the restored table. What has changed comes into view.
async function stepThroughHistory(step) {
  const release = grid.hold();
  let changed;
  render();
  try {
    await whenSaved();
    const before = store.project;
    await change("POST", projectPath(`/${step}`));
    changed = changedOptions(before, store.project);
    if (!isLoaded()) await load();
  } finally {
    release();
    render();
  }
  const changedSlots = slots().filter(({ key }) => changed.some((option) => option.key === key));
  if (changedSlots.length && !changedSlots.includes(shownSlot())) go({ slot: changedSlots[0].key }, { isStep: false });
  const labels = [...new Set(changed.map((option) => option.label))].join(", ");
  find("#undone").textContent = labels && `${step === "undo" ? "Undone" : "Redone"}: ${labels}`;
}

function changedOptions(before, after) {
  const valueIn = (project, { key }) => JSON.stringify(project.files[key] ?? project.options[key]);
  const options = [...store.commands.values()].flatMap((command) => command.options);
  return options.filter((option) => valueIn(before, option) !== valueIn(after, option));
}

function blankContent(slot) {
  return store.textSlots.includes(slot) ? { text: "" } : { rows: [], delimiter: "\t", isWhole: true };
}

async function fetchContent() {
  await whenSaved();
  const slot = shownSlot().key;
  const wanted = { project: store.project.id, slot, version: versionOf(shownFile()), problems: [] };
  try {
    return { ...wanted, content: shownFile() ? await call("GET", filePath(slot)) : blankContent(slot) };
  } catch (refusal) {
    if (!refusal.status) throw refusal;
    return { ...wanted, content: {}, problems: refusal.problems };
  }
}

export const load = latestOnly(fetchContent, async (fetched) => {
  const isSameFile = fetched.project === loaded.project && fetched.slot === loaded.slot;
  if (isSameFile && isSaving() && !grid.isHeld) return; // something newer has been typed since
  const { text, rows, isWhole, sheets } = fetched.content;
  const wasEditable = loaded.content.isWhole;
  loaded = fetched;
  find("#text").hidden = text === undefined;
  find("#table").hidden = !rows;
  find("#text").value = text ?? "";
  find("#grid-hint").textContent = isWhole ? HINT : TOO_LARGE;
  grid.countsLines = !sheets?.length;
  if (rows && isSameFile && isWhole && wasEditable) await grid.update(rows);
  else if (rows) await grid.load(rows, isWhole);
  render();
});

function showFileControls() {
  const sheets = loaded.content.sheets ?? [];
  find("#choose-file").setAttribute("aria-label", `Choose a file: ${shownSlot().label}`);
  find("#text").setAttribute("aria-label", `${shownSlot().label}, as text`);
  find("#encoding-field").hidden = !shownFile() || shownFile().isTyped || sheets.length > 0;
  find("#encoding").value = shownFile()?.encoding ?? "utf-8";
  find("#sheet-field").hidden = sheets.length < 2;
  redraw(find("#sheet"), sheets, () => sheets.map((name, index) => new Option(name, index ? name : "")));
  find("#sheet").value = shownFile()?.sheet ?? "";
  find("#remove-file").hidden = !shownFile();
  find("#undo").disabled = !store.project.canUndo;
  find("#redo").disabled = !store.project.canRedo;
}

onChange(() => {
  if (!holdsShownSlot() || !(holdsShownVersion() || isSaving())) load();
  find("#table").inert = find("#text").inert = !holdsShownSlot();
  showFileControls();
});

function readOtherwise() {
  change("PATCH", filePath(loaded.slot), { encoding: find("#encoding").value, sheet: find("#sheet").value });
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

addEventListener("beforeunload", (event) => {
  if (grid.isEditing) grid.focus(); // which enters the cell
  if (isSaving() || grid.isHeld) event.preventDefault();
});
