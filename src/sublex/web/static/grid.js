// An editable table of text, on Tabulator. It knows nothing of what the cells mean.

import { GridKeys } from "./keys.js";

const SPARE_ROWS = 8, LEAST_COLUMNS = 3;
const MOST_GROWTH = 300; // rows, beyond which it is quicker to build the table anew
const fieldOf = (column) => `c${column}`;
const columnOf = (component) => Number(component.getField().slice(1));
const widthOf = (rows) => rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
const lengthOf = (rows) => rows.findLastIndex((row) => row.some(Boolean)) + 1;

function put(rows, index, column, text) {
  while (rows.length <= index) rows.push([]);
  while (rows[index].length <= column) rows[index].push("");
  rows[index][column] = text;
}

export class Grid {
  rows = [];
  countsLines = true; // in a text file, a cell with a line break in it takes up two row numbers
  #table; #width = 0; #numbers = []; #keys;
  #headerRow; #messagesAt = () => [];
  #holds = 0; #heldEdits = [];

  // `hooks`: changed(), heading(column), and those of GridKeys
  constructor(holder, hooks) {
    Object.assign(this, { holder, hooks });
    this.#keys = new GridKeys(this, hooks);
  }

  get isBuilding() { return Boolean(this.#table) && !this.#table.initialized; }
  get isHeld() { return this.#holds > 0; }
  get isEditing() { return Boolean(this.editor); }
  get editor() { return this.holder.querySelector(".tabulator-cell input"); }
  get body() { return this.holder.querySelector(".tabulator-tableholder"); }

  // Another file.
  load(rows, isEditable) {
    Object.assign(this, { rows, isEditable });
    [this.#headerRow, this.#messagesAt] = [undefined, () => []];
    this.#width = Math.max(widthOf(rows) + isEditable, LEAST_COLUMNS);
    rows.length = lengthOf(rows);
    if (isEditable) rows.push(...Array.from({ length: SPARE_ROWS }, () => []));
    this.#number();
    return this.#build();
  }

  // Another version of this file. Where it can, the table changes in place, and typing goes on.
  async update(rows) {
    for (const edit of this.#heldEdits) put(rows, ...edit);
    if (Math.abs(lengthOf(rows) - lengthOf(this.rows)) > MOST_GROWTH || widthOf(rows) + LEAST_COLUMNS < this.#width) {
      const [{ top, left }, hadFocus] = [this.selection(), this.#keys.hasFocus];
      await this.load(rows, true);
      this.show(Math.min(top, rows.length - 1), Math.min(left, this.#width - 1));
      return hadFocus && this.focus();
    }
    this.#grow(lengthOf(rows), widthOf(rows));
    const [earlier, earlierNumbers] = [this.rows, this.#numbers];
    this.rows = earlier.map((_, index) => rows[index] ?? []);
    this.#number();
    this.#table.getRows().forEach((shown, index) => {
      const isSame = earlierNumbers[index] === this.#numbers[index] && earlier[index].join("\0") === this.rows[index].join("\0");
      if (isSame) return;
      Object.assign(shown.getData(), this.#record(this.rows[index], index));
      shown.reformat();
    });
  }

  // Until it is released, edits are not reported, and are laid over any update.
  hold() {
    let isReleased = false;
    this.#holds += 1;
    return () => {
      if (isReleased) return;
      isReleased = true;
      this.#holds -= 1;
      if (!this.isHeld && this.#heldEdits.splice(0).length) this.hooks.changed();
    };
  }

  #number() {
    let next = 1;
    this.#numbers = this.rows.map((row) => {
      const number = next;
      next += this.countsLines ? row.join("").split("\n").length : 1;
      return number;
    });
  }

  #record(row, index) {
    const record = { id: index };
    for (let column = 0; column < this.#width; column++) record[fieldOf(column)] = row[column] ?? "";
    return record;
  }

  #column(column) {
    const longest = this.rows.slice(0, 200).reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
    return {
      field: fieldOf(column),
      width: Math.min(Math.max(this.#width > 8 ? 120 : 160, 9 * longest), 260),
      titleFormatter: () => this.hooks.heading(column),
      formatter: (cell) => element("bdi", "", cell.getValue() ?? ""),
      editor: this.isEditable && "input",
      editorParams: { elementAttributes: { spellcheck: "false", "aria-label": `Column ${column + 1}` } },
    };
  }

  #build() {
    this.#table?.destroy();
    const number = (cell) => this.#numbers[cell.getValue()];
    this.#table = new Tabulator(this.holder, {
      data: this.rows.map((row, index) => this.#record(row, index)),
      columns: Array.from({ length: this.#width }, (_, column) => this.#column(column)),
      columnDefaults: { headerSort: false },
      rowHeader: { frozen: true, width: 58, resizable: false, hozAlign: "right", field: "id", formatter: number },
      rowFormatter: (row) => this.#decorateRow(row),
      height: "17rem",
      selectableRange: 1,
      selectableRangeRows: true,
      selectableRangeAutoFocus: false,
      selectableRangeBlurEditOnNavigate: true,
      selectableRangeCommitEditOnNavigate: true,
      editTriggerEvent: "dblclick",
    });
    this.#table.on("cellEdited", (cell) => this.#onEdit(cell));
    return new Promise((resolve) => this.#table.on("tableBuilt", () => resolve(this.#keys.attach())));
  }

  #decorateRow(row) {
    const [node, number] = [row.getElement(), this.#numbers[row.getIndex()]];
    const messages = this.#messagesAt(number);
    node.classList.toggle("is-header", number === this.#headerRow);
    for (const cell of node.querySelectorAll(".tabulator-cell")) cell.tabIndex = -1; // the grid is one stop
    node.querySelector(".at-row")?.remove();
    if (messages.length) node.append(element("div", "at-row", ...messages));
  }

  // Draws the headings again, and under each row what `messagesAt` gives for its number.
  decorate(headerRow, messagesAt) {
    [this.#headerRow, this.#messagesAt] = [headerRow, messagesAt];
    if (!this.#table?.initialized) return;
    for (const column of this.#table.getColumns().slice(1)) {
      const title = column.getElement().querySelector(".tabulator-col-title");
      const hadFocus = title.contains(document.activeElement);
      title.replaceChildren(this.hooks.heading(columnOf(column)));
      if (hadFocus) title.querySelector("select")?.focus();
    }
    this.#table.getRows().filter((row) => row._row.initialized).forEach((row) => this.#decorateRow(row));
    this.#ranges.layoutElement(true);
  }

  get #ranges() { return this.#table.modules.selectRange; }

  #onEdit(cell) {
    const edit = [cell.getRow().getIndex(), columnOf(cell), cell.getValue() ?? ""];
    put(this.rows, ...edit);
    if (this.isHeld) this.#heldEdits.push(edit);
    else this.hooks.changed();
  }

  // To beyond this size. As it grows, Tabulator forgets the selected cell, and the column to
  // which Enter returns.
  #grow(length, width) {
    if (length < this.rows.length && width < this.#width) return;
    const [{ top, left }, { tabAnchorCol }] = [this.selection(), this.#ranges];
    while (this.#width <= width) this.#table.addColumn(this.#column(this.#width++));
    const added = [];
    while (length >= this.rows.length - (added.length ? SPARE_ROWS : 0)) added.push(this.#record([], this.rows.push([]) - 1));
    this.#number();
    if (added.length) this.#table.addData(added);
    this.#select(top, left);
    this.#ranges.tabAnchorCol = tabAnchorCol;
  }

  // So that Tab or Enter has somewhere to go.
  makeRoom(down, across) {
    if (!this.isEditable) return;
    const { top, left } = this.selection();
    if (top + down < this.rows.length && left + across < this.#width) return;
    this.focus(); // which enters the cell
    this.#grow(top + down, left + across);
  }

  selection() {
    const [range] = this.#table.getRanges();
    const left = Math.max(range.getLeftEdge() - 1, 0);
    return { top: range.getTopEdge(), bottom: range.getBottomEdge(), left, right: Math.max(range.getRightEdge() - 1, left) };
  }

  #cell(index, column) { return this.#table.getRow(index).getCell(fieldOf(column)); }
  #select(index, column) { this.#table.getRanges()[0].setBounds(this.#cell(index, column), this.#cell(index, column)); }
  selectAll() { this.#table.getRanges()[0].setBounds(this.#cell(0, 0), this.#cell(this.rows.length - 1, this.#width - 1)); }
  nextRow(isUp) { this.#ranges.navigateToTabAnchor(isUp ? "up" : "down"); }
  focus() { this.body.focus({ preventScroll: true }); }

  // With `text` in place of what the cell has, if it is given.
  edit(text) {
    const { top, left } = this.selection();
    if (!this.#cell(top, left).getElement().isConnected) this.show(top, left);
    this.#cell(top, left).edit();
    if (this.editor && text !== undefined) this.editor.value = text;
  }

  // Tabulator scrolls at once. Its promises are no use: one never settles if nothing has to move.
  show(index, column = 0) {
    this.#table.scrollToRow(index, "center", false);
    this.#table.scrollToColumn(fieldOf(column), "middle", false);
    this.#select(index, column);
  }

  showEnd() { this.show(Math.max(lengthOf(this.rows) - 1, 0)); }
  showRowNumber(number) { this.show(Math.max(this.#numbers.findLastIndex((start) => start <= number), 0)); }

  // The cells that hold the text, as [row, column].
  search(text) {
    const [wanted, matches] = [folded(text), []];
    if (!wanted) return matches;
    this.rows.forEach((row, index) => row.forEach((cell, column) => {
      if (cell && folded(cell).includes(wanted)) matches.push([index, column]);
    }));
    return matches;
  }

  // `edit` changes a copy of the rows.
  #rewrite(edit) {
    if (!this.isEditable) return;
    const rows = this.rows.map((row) => [...row]);
    edit(rows, this.selection());
    this.focus();
    this.update(rows);
    this.hooks.changed();
  }

  insertRow() { this.#rewrite((rows, { top }) => rows.splice(top, 0, [])); }
  deleteRows() { this.#rewrite((rows, { top, bottom }) => rows.splice(top, bottom - top + 1)); }

  clear() {
    this.#rewrite((rows, { top, bottom, left, right }) => {
      for (const row of rows.slice(top, bottom + 1)) row.fill("", left, right + 1);
    });
  }

  selectedBlock() {
    const { top, bottom, left, right } = this.selection();
    const cells = (row) => Array.from({ length: right - left + 1 }, (_, offset) => row[left + offset] ?? "");
    return this.rows.slice(top, Math.min(bottom, Math.max(top, lengthOf(this.rows) - 1)) + 1).map(cells);
  }

  // With everything selected, the block takes the table's place.
  pasteBlock(block, { top, bottom, left, right }) {
    this.#rewrite((rows) => {
      if (bottom - top === this.rows.length - 1 && right - left === this.#width - 1) rows.length = 0;
      block.forEach((row, down) => row.forEach((text, across) => put(rows, top + down, left + across, text)));
    });
  }
}
