// Searching rows, and going through them a page at a time.

const IGNORED = /[\s\u0300-\u036fˈˌ'‘’ʼ`´‿]/g; // spaces, accents, ties and stress marks
const LOOK_ALIKES = { ɡ: "g", ː: ":", "꞉": ":", ǃ: "!", ǝ: "ə", ς: "σ", ʧ: "tʃ", ʤ: "dʒ", ʦ: "ts", ʣ: "dz" };
const LOOK_ALIKE = new RegExp(`[${Object.keys(LOOK_ALIKES).join("")}]`, "g");
const SEPARATOR = "\uffff"; // not a character; folding all the texts at once is much quicker

// What is left of a text when all that a keyboard makes hard is taken away.
function folded(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(IGNORED, "");
  return plain.replace(LOOK_ALIKE, (letter) => LOOK_ALIKES[letter]);
}

// A column has its distinct `texts`, and if any is repeated, `cells` has each row's among them.
function textNumber(column, row) {
  return column.cells ? column.cells[row] : row;
}

// The rows that have the query: first as a whole cell, then as a part, column by column.
function matching(columns, rows, query) {
  const wanted = folded(query);
  if (!wanted) return rows;
  const matches = new Set();
  for (const fits of [(text) => text === wanted, (text) => text.includes(wanted)]) {
    for (const column of columns) {
      column.folded ??= folded(column.texts.join(SEPARATOR)).split(SEPARATOR);
      const fitting = column.folded.map(fits);
      if (!fitting.includes(true)) continue;
      for (const row of rows) {
        if (fitting[textNumber(column, row)]) matches.add(row);
      }
    }
  }
  return [...matches];
}

function searchBox(label) {
  const box = element("input", "");
  return Object.assign(box, { type: "search", placeholder: "Search", ariaLabel: `Search: ${label}` });
}

// `draw` is given the rows of the page that is turned to.
function pager(pageSize, noun, draw) {
  let rows = [];
  let start = 0;
  const previous = button("Previous", () => turnTo(start - pageSize));
  const next = button("Next", () => turnTo(start + pageSize));
  const status = element("span", "faint");
  status.role = "status";

  function turnTo(first) {
    if (first < 0 || (first > 0 && first >= rows.length)) return;
    start = first;
    const end = Math.min(start + pageSize, rows.length);
    draw(rows.slice(start, end));
    const range = `${withCommas(start + 1)}–${withCommas(end)} of ${withCommas(rows.length)}`;
    status.textContent = rows.length ? range : `No ${noun} matches.`;
    previous.hidden = next.hidden = rows.length <= pageSize;
    previous.ariaDisabled = start === 0; // a button that is truly disabled would lose the focus
    next.ariaDisabled = end === rows.length;
  }

  function show(newRows) {
    rows = newRows;
    turnTo(0);
  }

  return { controls: element("span", "pager", status, previous, next), show };
}
