// The task's files, and giving one by choosing or dropping it.

import { ask, find, redraw, tab, useArrows, warn } from "./dom.js";
import { change, go, onChange, projectPath, shownSlot, slots, start, store } from "./store.js";

const named = (path, file) => projectPath(`${path}?${new URLSearchParams({ name: file.name })}`);

async function isModel(file) {
  return /\.json$/i.test(file.name) && (await file.text()).includes('"sublex_version"');
}

// The file is read now, since it may be changed or moved while it waits its turn.
async function contents(file) {
  if (file.size > store.maxUpload) throw new Error(`${file.name} is over the limit of ${store.maxUpload / 1e6} MB. Use the command line.`);
  return new Blob([await file.arrayBuffer()]);
}

export async function openModel(file) {
  if (await start(named("/models", file), await contents(file))) find("#result").focus();
}

async function give(file, slot) {
  const data = await contents(file);
  if (await isModel(file)) return openModel(file);
  const choices = slots().map(({ key, label }) => [key, label]);
  slot ??= await ask(`What is in ${file.name}?`, "For another kind of file, choose its task first.", choices);
  if (!slot) return;
  warn("");
  go({ slot }, { isStep: false });
  await change("POST", named(`/files/${slot}`, file), data);
}

export function onChoice(input, use) {
  input.addEventListener("change", async () => {
    const [file] = input.files;
    try {
      if (file) await use(file);
    } finally {
      input.value = ""; // so that a new version of the same file can be chosen
    }
  });
}

const isFaulty = ({ key }) => Boolean(store.project.files[key] && store.preview[key]?.problems.length);
const faultySlot = () => slots().find(isFaulty);

function slotTab({ key, label }) {
  const [file, hasProblems] = [store.project.files[key], isFaulty({ key })];
  const note = element("small", hasProblems ? "against" : "", `${hasProblems ? "⚠ " : ""}${file?.name ?? "empty"}`);
  const made = tab(key, key === shownSlot().key, () => go({ slot: key }, { isStep: false }), label, " ", note);
  made.dataset.slot = key;
  return made;
}

onChange(() => {
  const shown = slots().map(({ key }) => [key, store.project.files[key]?.name, store.preview[key]?.problems.length]);
  redraw(find("#slots"), [shown, shownSlot().key], () => slots().map(slotTab));
  find("#editor").dataset.slot = shownSlot().key;
  find("#to-problems").hidden = !faultySlot();
  find("#to-problems").textContent = `⚠ Something is wrong in ${faultySlot()?.label}`;
});

find("#to-problems").addEventListener("click", () => {
  go({ slot: faultySlot().key }, { isStep: false });
  find("#file-problems").scrollIntoView({ block: "center" });
});

useArrows(find("#slots"));
onChoice(find("#choose-file"), (file) => give(file, shownSlot().key));

// Anywhere on the page, or else the browser would leave it to show the file.
function highlight(target) {
  find(".drop-target")?.classList.remove("drop-target");
  target?.classList.add("drop-target");
}
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  highlight(event.target.closest?.("[data-slot]"));
});
addEventListener("dragleave", () => highlight());
addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  highlight();
  const files = [...event.dataTransfer.files];
  const slot = files.length === 1 ? event.target.closest?.("[data-slot]")?.dataset.slot : undefined;
  for (const file of store.project ? files : []) await give(file, slot);
});
