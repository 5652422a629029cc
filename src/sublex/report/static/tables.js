// Long tables, and the groups of rows that belong to a process, a sublexicon or a class.

const groupOpeners = new WeakMap(); // for the box of each table that has groups

function membersButton(kind, name) {
  const made = element("button", "members", name);
  Object.assign(made, { type: "button", title: "List the members" });
  Object.assign(made.dataset, { kind, name });
  return made;
}

function tableColumns({ columns, lists }) {
  return columns.map((column, place) => {
    const cell = (row) => {
      const text = column.texts[textNumber(column, row)];
      if (lists && place === 0) return membersButton(lists, text);
      return column.numeric || !text ? text : element("bdi", "", text);
    };
    return { heading: () => column.heading, className: column.numeric ? "number" : "", cell };
  });
}

function groupMenu(groups) {
  const menu = element("select", "", new Option("All", ""));
  menu.ariaLabel = "Show the members of";
  const byKind = new Map();
  groups.forEach(({ kind, name }, number) => {
    if (!byKind.has(kind)) byKind.set(kind, Object.assign(element("optgroup", ""), { label: kind }));
    byKind.get(kind).append(new Option(name, number));
  });
  menu.append(...byKind.values());
  return menu;
}

function rowsOf(group, { columns, size }) {
  if (!group) return upTo(size);
  const values = new Set(group.values);
  return upTo(size).filter((row) => values.has(textNumber(columns[group.column], row)));
}

function addTableControls(box, table, columns) {
  const view = box.querySelector(".scroll");
  const search = searchBox(table.title);
  const menu = groupMenu(table.groups);
  const pages = pager(table.pageSize, "row", (rows) => view.replaceChildren(grid("", columns, rows)));
  const update = () => {
    const rows = rowsOf(table.groups[menu.value], table);
    pages.show(matching(table.columns, rows, search.value));
  };
  search.addEventListener("input", update);
  menu.addEventListener("change", update);
  menu.hidden = !table.groups.length;
  view.before(element("div", "controls", search, menu, pages.controls));
  update();

  groupOpeners.set(box, (kind, name) => {
    const number = table.groups.findIndex((group) => group.kind === kind && group.name === name);
    if (number < 0) return false;
    menu.value = number;
    search.value = "";
    update();
    menu.focus({ preventScroll: true });
    box.scrollIntoView();
    return true;
  });
}

// Gives what draws the whole table for paper.
function showTable(box) {
  const table = packedData(box);
  const columns = tableColumns(table);
  if (table.size > table.pageSize || table.groups.length) addTableControls(box, table, columns);
  return () =>
    table.blocks.flatMap((block, number) => {
      const drawn = grid("", block.map((column) => columns[column]), upTo(table.size));
      return number ? [element("p", "caption", `${table.title}, continued`), drawn] : [drawn];
    });
}

// The members are in the same section, or else elsewhere in the same results.
function openMembers(link) {
  const { kind, name } = link.dataset;
  for (const scope of [link.closest("section"), link.closest(".findings")]) {
    for (const box of scope?.querySelectorAll(".table") ?? []) {
      if (groupOpeners.get(box)?.(kind, name)) return;
    }
  }
}
