// An editable table of text, on Tabulator. It knows nothing of what the cells mean.

const SPARE_ROWS = 8, LEAST_COLUMNS = 3;
const fieldOf = (column) => `c${column}`;
const columnOf = (component) => Number(component.getField().slice(1));

export class Grid {
  // `hooks`: changed(), heading(column), messagesAt(rowNumber), isHeader(rowNumber), paste(text), undo(), redo(), leave()
  constructor(holder, hooks) {
    Object.assign(this, { holder, hooks, rows: [], numbers: [], width: 0, table: null });
    holder.addEventListener("keydown", (event) => this.#onKey(event), true);
    document.addEventListener("paste", (event) => this.#onPaste(event));
    for (const kind of ["copy", "cut"]) document.addEventListener(kind, (event) => this.#onCopy(event));
  }

  get isBuilding() { return Boolean(this.table) && !this.table.initialized; }
  get isEditing() { return Boolean(this.holder.querySelector(".tabulator-editing input")); }
  get #body() { return this.holder.querySelector(".tabulator-tableholder"); }
  get #hasFocus() { return Boolean(this.#body?.contains(document.activeElement)) && !this.isEditing; }

  // `countsLines`: in a text file, a cell with a line break in it takes up two row numbers.
  async load(rows, { isEditable = true, countsLines = true, keepsPlace = false } = {}) {
    const place = keepsPlace && this.table && { ...this.#selection(), hadFocus: this.#hasFocus, scroll: this.#body.scrollTop };
    Object.assign(this, { rows, isEditable, countsLines });
    while (rows.length && !rows.at(-1).some(Boolean)) rows.pop();
    const width = rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
    this.width = isEditable ? Math.max(width + 1, LEAST_COLUMNS) : width;
    if (isEditable) rows.push(...Array.from({ length: SPARE_ROWS }, () => []));
    this.#number();
    await this.#build();
    if (place) this.#returnTo(place);
  }

  #number() {
    let next = 1;
    this.numbers = this.rows.map((row) => {
      const number = next;
      next += this.countsLines ? row.join("").split("\n").length : 1;
      return number;
    });
  }

  #record(row, index) {
    const record = { id: index };
    row.forEach((cell, column) => { record[fieldOf(column)] = cell; });
    return record;
  }

  #column(column) {
    const longest = this.rows.slice(0, 200).reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
    return {
      field: fieldOf(column),
      width: Math.min(Math.max(this.width > 8 ? 120 : 160, 9 * longest), 260),
      titleFormatter: () => this.hooks.heading(column),
      formatter: (cell) => element("bdi", "", cell.getValue() ?? ""),
      editor: this.isEditable && "input",
      editorParams: { elementAttributes: { spellcheck: "false", "aria-label": `Column ${column + 1}` } },
    };
  }

  #build() {
    this.table?.destroy();
    const table = new Tabulator(this.holder, {
      data: this.rows.map((row, index) => this.#record(row, index)),
      columns: Array.from({ length: this.width }, (_, column) => this.#column(column)),
      columnDefaults: { headerSort: false },
      rowHeader: { frozen: true, width: 58, resizable: false, hozAlign: "right", field: "id", formatter: (cell) => this.numbers[cell.getValue()] },
      rowFormatter: (row) => this.#decorate(row),
      height: "17rem",
      selectableRange: 1,
      selectableRangeRows: true,
      selectableRangeAutoFocus: false,
      selectableRangeBlurEditOnNavigate: true,
      selectableRangeCommitEditOnNavigate: true,
      editTriggerEvent: "dblclick",
    });
    table.on("cellEdited", (cell) => this.#onEdit(cell));
    this.table = table;
    return new Promise((resolve) => table.on("tableBuilt", () => {
      this.#body.setAttribute("aria-label", "Cells");
      resolve();
    }));
  }

  #decorate(row) {
    const [node, number] = [row.getElement(), this.numbers[row.getIndex()]];
    const messages = this.hooks.messagesAt(number);
    node.classList.toggle("is-header", this.hooks.isHeader(number));
    node.querySelector(".at-row")?.remove();
    if (messages.length) node.append(element("div", "at-row", ...messages));
  }

  // After the headings or the messages have changed.
  refresh() {
    if (!this.table?.initialized) return;
    for (const column of this.table.getColumns().slice(1)) {
      const title = column.getElement().querySelector(".tabulator-col-title");
      const hadFocus = title.contains(document.activeElement);
      title.replaceChildren(this.hooks.heading(columnOf(column)));
      if (hadFocus) title.querySelector("select")?.focus();
    }
    this.table.getRows().filter((row) => row._row.initialized).forEach((row) => this.#decorate(row));
    this.table.modules.selectRange.layoutElement(true);
  }

  #onEdit(cell) {
    const [index, column] = [cell.getRow().getIndex(), columnOf(cell)];
    this.#put(index, column, cell.getValue() ?? "");
    if (index >= this.rows.length - 2) this.#keepingPlace(() => this.#addSpareRows());
    if (column === this.width - 1) this.#keepingPlace(() => this.table.addColumn(this.#column(this.width++)));
    this.hooks.changed();
  }

  #addSpareRows() {
    const added = Array.from({ length: SPARE_ROWS }, (_, offset) => ({ id: this.rows.length + offset }));
    this.rows.push(...added.map(() => []));
    this.#number();
    this.table.addData(added);
  }

  // As it grows, Tabulator forgets the selected cell, and the column to which Enter returns.
  #keepingPlace(grow) {
    const [{ top, left }, { selectRange }] = [this.#selection(), this.table.modules];
    const { tabAnchorCol } = selectRange;
    grow();
    this.#select(top, left);
    selectRange.tabAnchorCol = tabAnchorCol;
  }

  #put(index, column, text) {
    while (this.rows.length <= index) this.rows.push([]);
    const row = this.rows[index];
    while (row.length <= column) row.push("");
    row[column] = text;
  }

  #selection() {
    const [range] = this.table.getRanges();
    const left = Math.max(range.getLeftEdge() - 1, 0);
    return { top: range.getTopEdge(), bottom: range.getBottomEdge(), left, right: Math.max(range.getRightEdge() - 1, left) };
  }

  #cell(index, column) {
    return this.table.getRow(Math.min(index, this.rows.length - 1)).getCell(fieldOf(Math.min(column, this.width - 1)));
  }

  #select(index, column) {
    const cell = this.#cell(index, column);
    this.table.getRanges()[0].setBounds(cell, cell);
  }

  #returnTo({ top, left, hadFocus, scroll }) {
    this.#body.scrollTop = scroll;
    this.#select(top, left);
    if (hadFocus) this.focus();
  }

  focus() { this.#body.focus({ preventScroll: true }); }

  async show(index, column = 0) {
    await this.table.scrollToRow(index, "center", false);
    await this.table.scrollToColumn(fieldOf(column), "middle", false);
    this.#select(index, column);
  }

  showRowNumber(number) { return this.show(Math.max(this.numbers.findLastIndex((start) => start <= number), 0)); }

  // The cells that hold the text, as [row, column].
  search(text) {
    const wanted = folded(text), matches = [];
    if (!wanted) return matches;
    this.rows.forEach((row, index) => row.forEach((cell, column) => {
      if (cell && folded(cell).includes(wanted)) matches.push([index, column]);
    }));
    return matches;
  }

  #rewrite(edit) {
    if (!this.isEditable) return;
    edit(this.#selection());
    this.hooks.changed();
    return this.load(this.rows, { countsLines: this.countsLines, keepsPlace: true });
  }

  insertRow() { return this.#rewrite(({ top }) => this.rows.splice(top, 0, [])); }
  deleteRows() { return this.#rewrite(({ top, bottom }) => this.rows.splice(top, bottom - top + 1)); }

  // With everything selected, the block takes the table's place.
  pasteBlock(block) {
    return this.#rewrite(({ top, bottom, left, right }) => {
      if (bottom - top === this.rows.length - 1 && right - left === this.width - 1) this.rows.length = 0;
      block.forEach((row, down) => row.forEach((text, across) => this.#put(top + down, left + across, text)));
    });
  }

  #clear() {
    return this.#rewrite(({ top, bottom, left, right }) => {
      for (const row of this.rows.slice(top, bottom + 1)) row.fill("", left, right + 1);
    });
  }

  #onPaste(event) {
    const text = event.clipboardData.getData("text/plain");
    const isBlockInCell = this.isEditing && /[\t\n]/.test(text.trim());
    if (!(this.#hasFocus || isBlockInCell) || !this.isEditable || !text) return;
    event.preventDefault();
    this.focus();
    this.hooks.paste(text);
  }

  #onCopy(event) {
    if (!this.#hasFocus) return;
    const { top, bottom, left, right } = this.#selection();
    const quoted = (cell = "") => /[\t\n"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const line = (row) => Array.from({ length: right - left + 1 }, (_, offset) => quoted(row[left + offset])).join("\t");
    event.clipboardData.setData("text/plain", this.rows.slice(top, bottom + 1).map(line).join("\n"));
    event.preventDefault();
    if (event.type === "cut") this.#clear();
  }

  #onKey(event) {
    if (!this.#body?.contains(event.target)) return event.stopPropagation(); // a heading's menu keeps its keys
    const { top, left } = this.#selection();
    if (event.key === "Tab") return this.#onTab(event, top, left);
    if (this.isEditing) return;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // AltGr is Ctrl and Alt
    const action = isShortcut ? this.#shortcuts(event.shiftKey)[event.key.toLowerCase()] : this.#keys(top, left)[event.key];
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    } else if (!isShortcut && ([...event.key].length === 1 || ["Dead", "Process"].includes(event.key))) {
      this.#cell(top, left).edit();
      this.holder.querySelector(".tabulator-editing input")?.select(); // the key then replaces the text
    }
  }

  #shortcuts(hasShift) {
    const selectAll = () => this.table.getRanges()[0].setBounds(this.#cell(0, 0), this.#cell(Infinity, Infinity));
    return { a: selectAll, z: hasShift ? this.hooks.redo : this.hooks.undo, y: this.hooks.redo };
  }

  #keys(top, left) {
    const clear = () => this.#clear();
    return { Escape: this.hooks.leave, Delete: clear, Backspace: clear, F2: () => this.#cell(top, left).edit() };
  }

  // Tab wraps from row to row, and leaves the table at its two ends.
  #onTab(event, top, left) {
    const step = event.shiftKey ? -1 : 1;
    if (left !== (event.shiftKey ? 0 : this.width - 1) || this.isEditing) return;
    event.stopPropagation();
    if (!this.rows[top + step]) return;
    event.preventDefault();
    this.show(top + step, event.shiftKey ? this.width - 1 : 0);
  }
}
