// Small helpers for the page. `element` comes with the report's script.
// Users' text enters the page only as text nodes, or in HTML that the server has escaped.

export const find = (selector) => document.querySelector(selector);

export function button(text, onClick, className = "link") {
  const made = element("button", className, text);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export function menu(choices) {
  return element("select", "", ...choices.map(([value, label]) => new Option(label, value)));
}

// Draws only when `signature` has changed, so that focus and scrolling are left alone.
const signatures = new WeakMap();
export function redraw(target, signature, draw) {
  const text = JSON.stringify(signature);
  if (signatures.get(target) === text) return;
  signatures.set(target, text);
  const focused = target.contains(document.activeElement) && document.activeElement.dataset.id;
  target.replaceChildren(...draw());
  if (focused) target.querySelector(`[data-id="${CSS.escape(focused)}"]`)?.focus();
}

// What is being typed is never overwritten.
export function setValue(control, value) {
  const isTyping = control === document.activeElement && document.hasFocus();
  if (!(isTyping && control.dataset.edited)) control.value = value;
}
document.addEventListener("input", ({ target }) => {
  if (target.matches("input[type=text], textarea")) target.dataset.edited = "yes";
});
document.addEventListener("focusout", ({ target }) => delete target.dataset?.edited);

export function showHtml(target, html) {
  target.innerHTML = html;
  showResults(target);
  return target;
}

// The arrows move the focus within the group.
export function useArrows(group) {
  group.addEventListener("keydown", (event) => {
    const items = [...group.children];
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
  });
}

export function tab(id, isSelected, onClick, ...content) {
  const made = button("", onClick, "");
  made.append(...content);
  made.setAttribute("role", "tab");
  made.setAttribute("aria-selected", isSelected);
  made.tabIndex = isSelected ? 0 : -1;
  made.dataset.id = id;
  return made;
}

// Resolves to the value of the choice, or to undefined.
export function ask(title, text, choices) {
  const dialog = find("#dialog");
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("p").textContent = text;
  return new Promise((resolve) => {
    const buttons = choices.map(([value, label]) =>
      button(label, () => { resolve(value); dialog.close(); }, ""));
    dialog.querySelector(".choices").replaceChildren(...buttons);
    dialog.onclose = () => dialog.open || resolve();
    dialog.showModal();
  });
}

export function warn(text) {
  find("#alert span").textContent = text;
  find("#alert").hidden = !text;
}
