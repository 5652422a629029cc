// Starting the page, and following its address.

import { find, warn } from "./dom.js";
import { latestProject } from "./projects.js";
import { call, request, whenSaved } from "./server.js";
import "./reading.js";
import "./search.js";
import { enter, onChangeElsewhere, refresh, runOf, store } from "./store.js";
import "./trial.js";

const GONE = 410;

async function followAddress() {
  const { key, ...view } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  // Any site can link here, so a key is kept only if it works.
  if (key) await request("GET", "/start", undefined, key).then(() => localStorage.setItem("key", key), () => {});
  await whenSaved();
  const { commands, ...facts } = await call("GET", "/start");
  if (!store.commands.size) Object.assign(store, facts, { commands: new Map(commands.map((one) => [one.name, one])) });
  find("#bench").hidden = false;
  if (!view.project) return enter(await latestProject(), {}, { isStep: false });
  enter(await call("GET", `/projects/${encodeURIComponent(view.project)}`).catch(leaveIfGone), view, { isStep: false });
  if (view.run && !runOf(view.run)) warn("The run that this link leads to has been deleted.");
}

async function leaveIfGone(refusal) {
  if (refusal.status === GONE) enter(await latestProject(), {}, { isStep: false });
  throw refusal;
}

// Whatever goes wrong, and has no place of its own on the page, is said at the top.
addEventListener("unhandledrejection", (event) => {
  warn(event.reason.message);
  if (event.reason.problems) event.preventDefault();
});
addEventListener("popstate", followAddress);
const catchUp = () => refresh().catch(leaveIfGone);
addEventListener("focus", catchUp);
onChangeElsewhere(catchUp);
addEventListener("storage", () => store.project ? catchUp() : followAddress()); // a new key
find("#alert button").addEventListener("click", () => warn(""));
followAddress();
