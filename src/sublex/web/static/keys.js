// The keyboard and the clipboard of a grid, as a spreadsheet has them.

import { blockOf, textOf } from "./clipboard.js";

export class GridKeys {
  // While no cell is open, this hidden box has the focus, so that text can come from any source:
  // keys, dead keys, an input method or a palette of characters.
  #inlet = element("input", "inlet");

  // `hooks`: pasteLines(text), undo(), redo(), leave()
  constructor(grid, hooks) {
    Object.assign(this, { grid, hooks });
    Object.assign(this.#inlet, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    this.#inlet.setAttribute("aria-label", "Cells");
    this.#inlet.addEventListener("input", (event) => event.isComposing || this.#startTyping());
    this.#inlet.addEventListener("compositionend", () => this.#startTyping());
    grid.holder.addEventListener("keydown", (event) => this.#onKey(event), true);
    grid.holder.addEventListener("paste", (event) => this.#onPaste(event));
    for (const kind of ["copy", "cut"]) grid.holder.addEventListener(kind, (event) => this.#onCopy(event));
    // An open cell that is scrolled far away would be thrown out with its row.
    for (const kind of ["wheel", "touchmove"]) grid.holder.addEventListener(kind, () => grid.isEditing && grid.focus(), { passive: true });
    grid.holder.addEventListener("focusin", ({ target }) => {
      if (target === grid.body) this.#inlet.focus({ preventScroll: true });
    });
    grid.holder.parentNode.addEventListener("click", ({ target }) => {
      if (!target.closest(".tabulator-cell") || grid.isEditing) return;
      this.#inlet.blur(); // Tabulator has moved the caret out of it
      this.#inlet.focus({ preventScroll: true });
    });
  }

  get hasFocus() { return document.activeElement === this.#inlet; }

  // To a table that has just been built.
  attach() {
    for (const part of [this.grid.body, this.grid.holder.querySelector(".tabulator-header")]) part.tabIndex = -1;
    this.grid.body.prepend(this.#inlet);
  }

  #startTyping() {
    const text = this.#inlet.value;
    this.#inlet.value = "";
    if (text) this.grid.edit(text);
  }

  #onKey(event) {
    const { grid } = this;
    if (event.isComposing || !(this.hasFocus || event.target === grid.editor)) return event.stopPropagation();
    if (event.key === "Tab") return this.#onTab(event);
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // AltGr is Ctrl and Alt
    // Tabulator would take the code of a character such as ' or ( for that of an arrow.
    if (!isShortcut && event.key.length === 1) return event.stopPropagation();
    const actions = isShortcut ? this.#shortcuts(event.shiftKey) : this.#plainKeys(event.shiftKey);
    const action = (!grid.isEditing || event.key === "Enter") && actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  #shortcuts(hasShift) {
    const { undo, redo } = this.hooks;
    return { a: () => this.grid.selectAll(), home: () => this.grid.show(0), end: () => this.grid.showEnd(), z: hasShift ? redo : undo, y: redo };
  }

  #plainKeys(hasShift) {
    const { grid } = this;
    const clear = () => grid.clear();
    const enter = () => {
      grid.focus();
      grid.makeRoom(1, 0);
      grid.nextRow(hasShift);
    };
    return { enter, escape: this.hooks.leave, delete: clear, backspace: clear, f2: () => grid.edit() };
  }

  // Shift-Tab leaves from the first column.
  #onTab(event) {
    if (!event.shiftKey) this.grid.makeRoom(0, 1);
    else if (this.hasFocus && this.grid.selection().left === 0) event.stopPropagation();
  }

  async #onPaste(event) {
    const { grid } = this;
    const text = event.clipboardData.getData("text/plain");
    const block = blockOf(text);
    const isOneCell = block.length === 1 && block[0].length === 1;
    if (!(this.hasFocus || (grid.isEditing && !isOneCell))) return;
    event.preventDefault();
    if (!text) return;
    const selection = grid.selection();
    const hasOtherColumns = !isOneCell && !text.includes("\t") && /[,;|"]/.test(text);
    grid.focus();
    const rows = hasOtherColumns ? await this.hooks.pasteLines(text) : block;
    if (rows.length) grid.pasteBlock(rows, selection);
  }

  #onCopy(event) {
    if (!this.hasFocus) return;
    event.clipboardData.setData("text/plain", textOf(this.grid.selectedBlock()));
    event.preventDefault();
    if (event.type === "cut") this.grid.clear();
  }
}
