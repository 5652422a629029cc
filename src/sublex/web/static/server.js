// Talking to the server. A refusal becomes an error that carries its list of problems.
"use strict";

const $ = (selector) => document.querySelector(selector);

function refusal(...problems) {
  return Object.assign(new Error(problems[0]), { problems });
}

async function ask(path, fields, method = fields ? "POST" : "GET") {
  const body = fields && new FormData();
  const limit = Number($("main").dataset.maxUpload);
  for (const [name, value] of fields ?? []) body.append(name, value);
  if ((fields ?? []).reduce((sum, [, value]) => sum + (value.size ?? 0), 0) > limit) {
    throw refusal(`The upload is too large: the limit is ${limit / 1e6} MB. Use the command line.`);
  }
  const response = await fetch(path, { method, body }).catch(() => {
    throw refusal("sublex is not answering. Start it again with: sublex serve");
  });
  const reply = await response.json();
  if (!response.ok) throw refusal(...reply.problems);
  return reply;
}

// Messages name the command line's options. Here, those are controls.
const CONTROLS = {
  "add --spelling": "tick “Ordinary spelling”",
  "add --skip-incomplete": "tick “Leave out rows with an empty form”",
  "add --no-header": "set “Header row” to no",
  "give --features": "add a feature table",
  "with --encoding, as in --encoding": "under “Encoding”, as in",
  "with --base and --derivative": "under “Base” and “Derivative”",
  "with --cells FROM TO": "under “More ways to correct the reading”",
  "--min-size": "“Smallest sublexicon”",
};
const forThePage = (problem) => Object.entries(CONTROLS).reduce((text, pair) => text.replaceAll(...pair), problem);

function showProblems(list, problems) {
  const shown = problems.slice(0, 20).map(forThePage);
  if (problems.length > shown.length) shown.push(`… and ${problems.length - shown.length} more.`);
  list.replaceChildren(...shown.map((problem) => element("li", "", problem)));
  list.hidden = !problems.length;
  return list;
}

// The server's templates have escaped every piece of users' text in `html`.
function fill(box, html) {
  box.innerHTML = html;
  showResults(box);
  return box;
}

// Calls `work` when typing pauses. `isCurrent` tells it whether a newer call has started since.
function whenSettled(work, delay) {
  let latest = 0;
  return () => {
    const mine = ++latest;
    setTimeout(() => mine === latest && work(() => mine === latest), delay);
  };
}
