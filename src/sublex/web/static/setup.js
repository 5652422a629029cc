// Steps 1 and 2: the files, which this tab alone holds, and how they are read.
"use strict";

const setup = $("#setup");
const files = new Map();
const task = () => setup.elements.task.value;
const applies = (node) => node.closest("[data-tasks]")?.dataset.tasks.split(" ").includes(task()) ?? true;
const slotOf = (role) => $(`.slot[data-role="${role}"]`);

function fields() {
  const settings = [...new FormData(setup)].filter(([name]) => name === "task" || applies(setup.elements[name]));
  return [...settings, ...[...files].filter(([role]) => applies(slotOf(role)))];
}

function setFile(role, file, typed = false) {
  const slot = slotOf(role);
  if (file) files.set(role, file);
  else files.delete(role);
  slot.classList.toggle("filled", Boolean(file));
  slot.querySelector(".name").textContent = file?.name ?? "";
  slot.querySelector(".name").hidden = slot.querySelector(".remove").hidden = !file;
  if (!typed) {
    Object.assign(slot.querySelector("textarea"), { hidden: true, value: "" });
    if (role === "pairs") setup.querySelectorAll(".columns").forEach((select) => (select.value = ""));
  }
  check();
}

// The bytes are copied at once, so that saving the file again cannot change or break a run.
async function takeFile(role, file) {
  if (!file) return;
  const small = file.size <= Number($("main").dataset.maxUpload);
  $("#about").hidden = true;
  setFile(role, small ? new File([await file.arrayBuffer()], file.name) : file);
}

function wireSlot(slot) {
  const role = slot.dataset.role;
  const [input, text] = [slot.querySelector("input"), slot.querySelector("textarea")];
  input.addEventListener("change", () => takeFile(role, input.files[0]).then(() => (input.value = "")));
  text.addEventListener("input", () => setFile(role, text.value.trim() && new File([text.value], `${role}.txt`), true));
  slot.querySelector(".remove").addEventListener("click", () => setFile(role, null));
  slot.querySelector(".paste").addEventListener("click", async () => {
    const held = (await files.get(role)?.text()) ?? "";
    Object.assign(text, { hidden: false, value: /[\0\uFFFD]/.test(held) ? "" : held });
    text.focus();
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    slot.addEventListener(kind, (event) => {
      event.preventDefault();
      slot.classList.toggle("over", kind === "dragover");
      if (kind === "drop") takeFile(role, event.dataTransfer.files[0]);
    });
  }
}

function offerColumns({ columns, roles }) {
  for (const select of columns.length ? setup.querySelectorAll(".columns") : []) {
    const chosen = select.value;
    const usual = select.name === "attributes" ? "nothing" : (roles[select.name] ?? "none");
    select.replaceChildren(new Option(chosen ? "automatic" : usual, ""), ...columns.map((name) => new Option(name, name)));
    select.value = columns.includes(chosen) ? chosen : "";
  }
}

const check = whenSettled(async (isCurrent) => {
  const present = files.has(task() === "rank" ? "tableaux" : "pairs");
  const nothing = { headline: "Nothing yet. Add a file or pick an example.", html: "", problems: [], columns: [] };
  const failed = ({ problems }) => ({ ...nothing, headline: "The file cannot be read.", problems });
  const reply = present ? await ask("/check", fields()).catch(failed) : nothing;
  if (!isCurrent()) return;
  $("#read").textContent = reply.headline;
  $("#read").classList.toggle("done", present);
  $("#reading").hidden = !present;
  $("#read-details").hidden = !reply.html.trim();
  showProblems($("#read-problems"), reply.problems);
  fill($("#read-tables"), reply.html);
  if ($("#read-tables .notices")) $("#read-details").open = true;
  offerColumns(reply);
}, 150);

function showTask() {
  setup.querySelectorAll("[data-tasks]").forEach((node) => (node.hidden = !applies(node)));
  check();
}

async function loadExample(name) {
  const example = await ask(`/examples/${name}`);
  setup.reset();
  $("#example").value = name;
  setup.elements.task.value = example.task;
  [...files.keys()].forEach((role) => setFile(role, null));
  Object.entries(example.files).forEach(([role, file]) => setFile(role, new File([file.text], file.name)));
  for (const [option, value] of Object.entries(example.options)) {
    const control = setup.elements[option];
    if (control.matches(".columns")) control.append(new Option(value, value));
    control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  Object.assign($("#about"), { textContent: example.about, hidden: false });
  showTask();
}

document.querySelectorAll(".slot").forEach(wireSlot);
$("#reading").addEventListener("change", check);
$(".tasks").addEventListener("change", showTask);
$("#example").addEventListener("change", ({ target }) => {
  if (target.value) loadExample(target.value).catch(({ problems }) => showProblems($("#read-problems"), problems));
});
showTask();
