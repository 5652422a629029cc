// The library's messages name flags and rows. Here those become the page's own controls.

import { button, find } from "./dom.js";
import { applicable, change, chooseTask, command, go, projectPath, setOptions, store } from "./store.js";

const VALUE = String.raw`"[^"]*"|\d[\d.,]*\d|\d|[\w-]+(?: TO)?`;
const MENTION = new RegExp(String.raw`(\b[Aa]dd )?(--[a-z][a-z-]*)(?: (${VALUE}))?|(?:\b(?:run|use) )?sublex (\w+)`, "g");
const PLACE = /^(.+?), rows? (\d+(?:, \d+)*): /;
const MOST_ROWS = 8;
const ELSEWHERE = { "--out": "the download", "--json": "the download", "--encoding": "Encoding", "--sheet": "Sheet" };

// A message's file and rows, if it starts with them, and the rest of it.
export function located(message) {
  const match = message.match(PLACE);
  if (!match) return { rows: [], text: message };
  return { file: match[1], rows: match[2].split(", ").map(Number), text: message.slice(match[0].length) };
}

export function messageItems(messages, task = store.view.task) {
  return messages.map((message) => {
    const { file, rows, text } = located(message);
    return element("li", "", ...(file ? placeLinks(file, rows) : []), ...withControls(text, task));
  });
}

function placeLinks(file, rows) {
  const slot = Object.keys(store.project.files).find((key) => store.project.files[key].nameAsRead === file);
  const nodes = [`${file}, ${rows.length > 1 ? "rows" : "row"} `];
  rows.slice(0, MOST_ROWS).forEach((row, index) => {
    const show = () => document.dispatchEvent(new CustomEvent("showrow", { detail: { slot, row } }));
    nodes.push(index ? ", " : "", slot ? button(String(row), show) : String(row));
  });
  if (rows.length > MOST_ROWS) nodes.push(` and ${(rows.length - MOST_ROWS).toLocaleString("en")} more`);
  return [...nodes, ": "];
}

export function withControls(text, task) {
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll(MENTION)) {
    const [whole, verb, flag, value, other] = match;
    const replacement = other ? taskMention(whole, other) : flagMention(verb, flag, value, task);
    nodes.push(text.slice(end, match.index), ...(replacement ?? [whole]));
    end = match.index + whole.length;
  }
  return [...nodes, text.slice(end)];
}

// For the words of a finished report. Users' own words are in other elements.
export function nameControls(root, task) {
  for (const holder of root.querySelectorAll(".notices li, .headline, .caption, p.faint")) {
    for (const node of [...holder.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE)) {
      node.replaceWith(...withControls(node.data, task));
    }
  }
}

// Opens the folded groups that hold a control which these messages name.
export function unfoldFor(messages) {
  for (const option of command().options) {
    const isNamed = messages.some((message) => message.match(/--[a-z-]+/g)?.includes(option.flag));
    if (isNamed) controlOf(option)?.closest("details")?.setAttribute("open", "");
  }
}

function taskMention(whole, task) {
  if (!store.commands.has(task)) return null;
  const { title, mainSlot } = store.commands.get(task);
  const goWithTable = async () => {
    const from = command().mainSlot;
    await chooseTask(task);
    if (from && mainSlot) await change("POST", projectPath(`/files/${mainSlot}/from/${from}`));
  };
  return [whole.startsWith("sublex") ? "" : "use ", button(title, goWithTable)];
}

function flagMention(verb, flag, value, task) {
  const rest = value ? ` ${value}` : "";
  if (flag in ELSEWHERE) return [verb ?? "", ELSEWHERE[flag], value === "windows-1252" ? ": Windows-1252" : rest];
  const tasks = [task, ...store.commands.keys()].filter((name) => store.commands.has(name));
  const has = (option) => flag === option.flag || flag === option.negativeFlag;
  const home = tasks.find((name) => store.commands.get(name).options.some(has));
  if (!home) return null;
  const option = store.commands.get(home).options.find(has);
  const setting = settingOf(option, flag, value);
  const label = option.kind === "column" ? `“${option.label}” above a column` : option.label;
  const link = button(setting ? setting.label : label, () => reveal(home, option, setting));
  const lead = verb ? (verb[0] === "A" ? "Set " : "set ") : "";
  return [lead, link, setting?.usesValue || value === "FROM TO" ? "" : rest];
}

// What a mention sets, if it says enough to be carried out by a click.
function settingOf(option, flag, value = "") {
  if (option.kind === "switch") return { value: true, label: option.label };
  if (option.kind === "yes or no") {
    const isOn = flag === option.flag;
    return { value: isOn, label: `${option.label}: ${isOn ? "yes" : "no"}` };
  }
  const choice = option.choices.find(([name]) => name === value);
  if (choice && option.kind === "choice") return { value, label: `${option.label}: ${choice[1]}`, usesValue: true };
  if (!/^["\d]|^none$/.test(value) || option.kind === "file") return null;
  const text = value.replace(/^"|"$/g, "");
  const isList = option.isMultiple && ["text", "column"].includes(option.kind);
  return { value: isList ? [text] : text, label: `${option.label}: ${text}`, usesValue: true };
}

async function reveal(task, option, setting) {
  if (task !== store.view.task) await chooseTask(task);
  if (setting) await setOptions({ [option.key]: setting.value });
  if (option.kind === "file") go({ slot: option.key }, { isStep: false });
  else if (option.panel.includes("reading")) go({ slot: command().mainSlot }, { isStep: false });
  const control = applicable().includes(option) ? controlOf(option) : find("#settings select");
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}

function controlOf(option) {
  if (option.kind === "file") return find("#choose-file");
  if (option.kind === "column") return find("#grid .role");
  return find(`[data-option="${option.key}"] :is(input, select, textarea)`);
}
