// Making elements. Text only ever enters the page as text nodes.

const LONG_WORD = /\S{18}/; // on paper, it may break anywhere
const SHORT_TEXT = 14; // letters; on paper, it does not break at all

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(text, action) {
  const made = element("button", "", text);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

function scrollBox(label, content) {
  const box = element("div", "scroll", content);
  Object.assign(box, { tabIndex: 0, role: "region", ariaLabel: label });
  return box;
}

// Each column has a class for its cells, and the functions `heading` and `cell` for their content.
function grid(className, columns, rows) {
  const headings = columns.map((column) => {
    const heading = element("th", column.className, column.heading());
    heading.scope = "col";
    return heading;
  });
  const body = element("tbody", "");
  for (const row of rows) {
    const cells = columns.map((column) => element("td", column.className, column.cell(row)));
    body.append(element("tr", "", ...cells));
  }
  return element("table", className, element("thead", "", element("tr", "", ...headings)), body);
}

function markBreaks(root) {
  for (const cell of root.querySelectorAll("th, td")) {
    if (LONG_WORD.test(cell.textContent)) cell.classList.add("breakable");
    else if (cell.matches(".form") && cell.textContent.length <= SHORT_TEXT) cell.classList.add("unbroken");
  }
}

function packedData(box) {
  return JSON.parse(box.querySelector("script").textContent);
}

function upTo(count) {
  return Array.from({ length: count }, (_, number) => number);
}

function withCommas(number) {
  return number.toLocaleString("en");
}
