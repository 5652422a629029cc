// The control of each kind of option. Each is { node, show(value) }, and saves what is entered.

import { menu, setValue } from "./dom.js";
import { setOptions, store } from "./store.js";

const save = (option, value) => setOptions({ [option.key]: value });

function field(option, control, className = "field") {
  const label = element("label", className, option.label, control);
  label.title = option.help;
  return label;
}

function tick(text, onChange) {
  const box = element("input", "");
  box.type = "checkbox";
  box.addEventListener("change", () => onChange(box.checked));
  return [box, element("label", "tick", box, text)];
}

function textBox(onInput, placeholder = "", tag = "input") {
  const box = element(tag, "");
  if (tag === "input") box.type = "text";
  Object.assign(box, { placeholder, spellcheck: false, autocomplete: "off" });
  box.addEventListener("input", onInput);
  return box;
}

function group(option, ...children) {
  const made = element("fieldset", "fields", element("legend", "", option.label), ...children);
  made.title = option.help;
  return made;
}

function switchControl(option) {
  const [box, node] = tick(option.label, (isOn) => save(option, isOn || null));
  node.title = option.help;
  return { node, show: (value) => { box.checked = Boolean(value); } };
}

// The default is the empty value, so that choosing it again leaves no trace.
function menuControl(option, choices, fromText = (text) => text) {
  const select = menu(choices);
  select.addEventListener("change", () => save(option, select.value ? fromText(select.value) : null));
  const show = (value) => {
    select.value = String(value ?? "");
    if (select.selectedIndex < 0) select.value = "";
  };
  return { node: field(option, select), show };
}

function withDefault(option, choices, defaultValue) {
  if (!choices.some(([value]) => value === defaultValue)) return [["", option.default || "not said"], ...choices];
  return choices.map(([value, label]) => [value === defaultValue ? "" : value, label]);
}

const choiceControl = (option) => menuControl(option, withDefault(option, option.choices, option.default));

function yesNoControl(option) {
  const choices = withDefault(option, [["true", "yes"], ["false", "no"]], { yes: "true", no: "false" }[option.default]);
  return menuControl(option, choices, (text) => text === "true");
}

function textControl(option) {
  const example = option.isMultiple ? (option.kind === "number" ? "0.1, 1, 10" : "1, 5, 10") : "";
  const box = textBox(() => save(option, box.value.trim()), option.default || example);
  return { node: field(option, box), show: (value) => setValue(box, value ?? "") };
}

function linesControl(option) {
  const lines = () => box.value.split("\n").map((line) => line.trim()).filter(Boolean);
  const box = textBox(() => save(option, lines()), "one on each line", "textarea");
  box.rows = 2;
  return { node: field(option, box), show: (value) => setValue(box, (value ?? []).join("\n")) };
}

function cellsControl(option) {
  const saveBoth = () => {
    const cells = boxes.map((box) => box.value.trim());
    save(option, cells.some(Boolean) ? cells : null);
  };
  const boxes = [textBox(saveBoth), textBox(saveBoth)];
  const fields = ["From", "To"].map((label, side) => element("label", "field", label, boxes[side]));
  return { node: group(option, ...fields), show: (cells) => boxes.forEach((box, side) => setValue(box, cells?.[side] ?? "")) };
}

function declaredFamilies(option) {
  return Object.fromEntries((store.project.options[option.key] ?? []).map((text) => text.split(/=(?=[^=]*$)/)));
}

// Each constraint of the tableaux, and any that has been declared but is no longer there.
export function familyNames(option) {
  const read = (store.preview.tableaux?.families ?? []).map(([name]) => name);
  return [...new Set([...read, ...Object.keys(declaredFamilies(option))])];
}

function familiesControl(option) {
  const names = familyNames(option);
  const menus = names.map(() => menu([["", ""], ...option.choices]));
  const node = group(option, ...names.map((name, index) => element("label", "field", name, menus[index])));
  node.hidden = !names.length;
  node.addEventListener("change", () =>
    save(option, names.flatMap((name, index) => menus[index].value ? [`${name}=${menus[index].value}`] : [])));
  const show = () => {
    const [declared, read] = [declaredFamilies(option), new Map(store.preview.tableaux?.families)];
    names.forEach((name, index) => {
      const isDeclared = Object.hasOwn(declared, name);
      menus[index].options[0].text = isDeclared ? "automatic" : `automatic: ${read.get(name)}`;
      menus[index].value = isDeclared ? declared[name] : "";
    });
  };
  return { node, show };
}

// A run's name, with its project's if that is another.
export function runLabel(run) {
  const home = store.project.projects.find((project) => project.id === run.project);
  return run.project === store.project.id ? run.name : `${home?.name}: ${run.name}`;
}

const modelLabel = (run) => runLabel(run) + (run.changed.length ? " (out of date)" : "");

export function modelChoices(option) {
  const chosen = [store.project.options[option.key] ?? []].flat();
  const main = store.project.options[`${store.view.task}.model`] ?? store.project.latestModel;
  const isOffered = ({ id }) => option.isArgument || id !== main || chosen.includes(id);
  const runs = store.project.runs.filter((run) => run.hasModel && isOffered(run));
  const choices = [...option.choices, ...runs.map((run) => [run.id, modelLabel(run)])];
  const deleted = chosen.filter((id) => !choices.some(([value]) => value === id));
  return [...choices, ...deleted.map((id) => [id, "a model that has been deleted"])];
}

function modelControl(option) {
  const latest = store.project.runs.find((run) => run.id === store.project.latestModel);
  const unsaid = latest ? `the latest: ${modelLabel(latest)}` : "none has been learned from the present data";
  const control = menuControl(option, [["", option.isArgument ? unsaid : "nothing"], ...modelChoices(option)]);
  control.node.classList.add("wide");
  return control;
}

function modelsControl(option) {
  const choices = modelChoices(option);
  const saveTicked = () => save(option, choices.filter((_, index) => ticks[index][0].checked).map(([id]) => id));
  const ticks = choices.map(([, label]) => tick(label, saveTicked));
  const show = (ids) => ticks.forEach(([box], index) => { box.checked = Boolean(ids?.includes(choices[index][0])); });
  return { node: group(option, ...ticks.map(([, label]) => label)), show };
}

export function controlFor(option) {
  const make = {
    "switch": switchControl,
    "yes or no": yesNoControl,
    "choice": choiceControl,
    "cells": cellsControl,
    "families": familiesControl,
    "model": option.isMultiple ? modelsControl : modelControl,
    "text": option.isMultiple ? linesControl : textControl,
    "integer": textControl,
    "number": textControl,
  }[option.kind];
  const control = make(option);
  control.node.dataset.option = option.key;
  return control;
}
