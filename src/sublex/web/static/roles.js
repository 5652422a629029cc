// The role of each column, shown and chosen above it.

import { button, menu } from "./dom.js";
import { applicable, command, setOptions, store } from "./store.js";

const UNUSED = "none";

const columnOptions = (slot) => slot === command().mainSlot ? applicable().filter((option) => option.kind === "column") : [];
const chosen = (option) => [store.project.options[option.key] ?? []].flat();
const without = (option, name) => option.isMultiple ? chosen(option).filter((other) => other !== name) : null;

export function heading(slot, column) {
  const { columns = [], uses = [] } = store.preview[slot] ?? {};
  const options = columnOptions(slot);
  if (!options.length || column >= columns.length) return element("span", "use", uses[column] || "\u00a0");
  // A name that several columns share cannot tell them apart.
  const isShared = columns.indexOf(columns[column]) !== columns.lastIndexOf(columns[column]);
  const name = isShared ? `column ${column + 1}` : columns[column];
  const given = options.find((option) => [name, String(column + 1)].some((text) => chosen(option).includes(text)));
  const guessed = !given && options.find((option) => option.mayBeNone && option.label === uses[column]);
  const select = menu([
    ["", given || !uses[column] ? "automatic" : `${uses[column]} (auto)`],
    ...options.map((option) => [option.key, option.label]),
    ...(guessed ? [[UNUSED, "not used"]] : []),
  ]);
  select.className = "role";
  select.setAttribute("aria-label", `Role of ${name}`);
  select.value = given?.key ?? "";
  select.addEventListener("change", () => {
    const changes = given ? { [given.key]: without(given, name) } : {};
    const wanted = options.find((option) => option.key === select.value);
    if (wanted) changes[wanted.key] = wanted.isMultiple ? [...chosen(wanted), name] : name;
    if (select.value === UNUSED) changes[guessed.key] = UNUSED;
    setOptions(changes);
  });
  return select;
}

// The choices that no column's menu shows: a role left empty, or a column that is gone.
export function strayChoices(slot) {
  const columns = store.preview[slot]?.columns;
  const strays = [];
  for (const option of columns ? columnOptions(slot) : []) {
    for (const name of chosen(option).filter((text) => !columns.includes(text))) strays.push({ option, name });
  }
  return strays;
}

export function strayButton({ option, name }) {
  return button(name === UNUSED ? `No column is the ${option.label}: undo this` : `Forget that “${name}” is the ${option.label}`, () => setOptions({ [option.key]: without(option, name) }));
}
