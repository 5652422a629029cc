// Going to a place in the grid: a cell that is searched for, or a row that a message names.

import { find } from "./dom.js";
import { grid, isLoaded, load, loaded } from "./editor.js";
import { go, onChange } from "./store.js";

const box = find("#find");
let matches = [], shownMatch = 0;
let searched; // the file

function showMatch(index) {
  shownMatch = index % (matches.length || 1);
  const none = box.value.trim() ? "no match" : "";
  find("#found").textContent = matches.length ? `${shownMatch + 1} of ${matches.length.toLocaleString("en")}` : none;
  if (matches.length) grid.show(...matches[shownMatch]);
}

function search(index) {
  matches = grid.search(box.value);
  showMatch(index);
}

box.addEventListener("input", () => search(0));
box.addEventListener("keydown", ({ key }) => key === "Enter" && search(shownMatch + 1));

onChange(() => {
  const file = `${loaded.project} ${loaded.slot}`;
  if (file !== searched) box.value = find("#found").textContent = "";
  searched = file;
});

document.addEventListener("showrow", async ({ detail: { slot, row } }) => {
  go({ slot }, { isStep: false });
  if (!isLoaded()) await load();
  find("#editor").scrollIntoView({ block: "nearest" });
  if (!loaded.content.rows) return find("#text").focus();
  grid.showRowNumber(row);
  grid.focus();
});
