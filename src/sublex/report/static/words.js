// Lists of words with probability bars. Each word opens into its tableau.
// Text only ever enters the page as text nodes.
"use strict";

const PAGE = 40;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function percent(share) {
  if (share > 0.9995 && share < 1) return ">99.9%";
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

function formRow([form, share]) {
  const fill = element("span", "");
  fill.style.width = `${100 * share}%`;
  return [element("bdi", "form", form), element("span", "bar", fill), element("span", "number", percent(share))];
}

function tableauTable([input, columns, rows, shares, winners, breaks], names) {
  const rule = (i) => (breaks[i] || !breaks[0] ? "solid" : "dashed");
  const head = columns.map((column, i) => element("th", rule(i), names[column]));
  const body = rows.map(([form, ...cells], r) =>
    element(
      "tr", "",
      element("td", "hand", winners[r] ? "☞" : ""),
      element("td", "form", element("bdi", "", form)),
      ...cells.map((cell, i) => element("td", `${rule(i)} marks`, cell)),
      element("td", "solid number", percent(shares[r])),
    ));
  const top = element("tr", "", element("th", ""), element("th", "form", input), ...head, element("th", "solid", "p"));
  const box = element("div", "scroll", element("table", "tableau", top, ...body));
  box.tabIndex = 0;
  return box;
}

function nearestLine([form, pairs]) {
  return element("p", "faint", element("bdi", "form", form), " resembles ", element("bdi", "form", pairs));
}

function wordRow([base, forms, tableau, nearest], names, open) {
  const shown = forms.length ? forms.flatMap(formRow) : [element("span", "faint", "no operation applies")];
  const summary = element("summary", "", element("bdi", "form base", base), element("span", "forms", ...shown));
  const row = element("details", "word", summary);
  row.addEventListener("toggle", () => {
    if (row.children.length === 1 && tableau) row.append(tableauTable(tableau, names), ...nearest.map(nearestLine));
  });
  row.open = open;
  return row;
}

function showWords(box) {
  const { words, names } = JSON.parse(box.querySelector("script").textContent);
  const [list, more, empty, search] = [".list", ".more", ".empty", "input"].map((s) => box.querySelector(s));
  const squeeze = (text) => text.normalize("NFC").replaceAll(" ", "").toLowerCase();
  let matches = words;
  const extend = () => {
    const next = matches.slice(list.children.length, list.children.length + PAGE);
    list.append(...next.map((word) => wordRow(word, names, words.length <= 2)));
    more.hidden = list.children.length >= matches.length;
    empty.hidden = matches.length > 0;
  };
  more.addEventListener("click", extend);
  search?.addEventListener("input", () => {
    const has = (text) => squeeze(text).includes(squeeze(search.value));
    matches = words.filter(([base, forms]) => has(base) || forms.some(([form]) => has(form)));
    list.replaceChildren();
    extend();
  });
  extend();
}

function showResults(root) {
  root.querySelectorAll(".words").forEach(showWords);
}

showResults(document);
