// Talking to the server. Changes go one at a time, in order, and wait if it is away.

import { find, warn } from "./dom.js";

const RETRY = 1000; // milliseconds
const AWAY = "sublex does not answer. Start it again with “sublex serve”: your work is kept.";

const LOCKED = 401;
let outage = ""; // what was last said of one, which goes when it is over

export class Refusal extends Error {
  constructor(problems, status) {
    super(problems.join(" "));
    this.problems = problems;
    this.status = status; // 0 if the server is away, or has been started again with a new key
    if (!status) outage = this.message;
  }
}

export async function request(method, path, body, key = localStorage.getItem("key") ?? "") {
  const isRaw = body === undefined || body instanceof Blob;
  const headers = { "Sublex-Key": key };
  let response;
  try {
    response = await fetch(`/api${path}`, { method, headers, body: isRaw ? body : JSON.stringify(body) });
  } catch {
    throw new Refusal([AWAY], 0);
  }
  if (response.status === LOCKED) throw new Refusal((await response.json()).problems, 0);
  if (outage && find("#alert span").textContent === outage) warn("");
  if (!response.ok) throw new Refusal((await response.json()).problems, response.status);
  return response;
}

export const call = async (method, path, body) => (await request(method, path, body)).json();

let queue = Promise.resolve();
let unsaved = 0;
const newest = new Map(); // of the waiting changes to each subject

export const isSaving = () => unsaved > 0;
export const whenSaved = () => queue;

// Resolves to the reply, or to null if a later change to the same subject has made this needless.
export function send(method, path, body, subject = Symbol()) {
  const ticket = Symbol();
  newest.set(subject, ticket);
  count(1);
  const sent = queue.then(() => newest.get(subject) === ticket ? insist(method, path, body) : null);
  const done = sent.finally(() => count(-1));
  queue = done.catch(() => { find("#saving").textContent = ""; });
  return done;
}

async function insist(method, path, body) {
  for (;;) {
    try {
      return await call(method, path, body);
    } catch (refusal) {
      if (refusal.status !== 0) throw refusal;
      warn(refusal.message);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

function count(change) {
  unsaved += change;
  find("#saving").textContent = unsaved ? "Saving…" : "Saved on this computer";
}

// Of several requests for one thing, only the last one's answer is used.
export function latestOnly(ask, use) {
  let running = null, isWanted = false;
  async function catchUp() {
    while (isWanted) {
      isWanted = false;
      const answer = await ask();
      if (!isWanted) await use(answer);
    }
  }
  return function update() {
    isWanted = true;
    running ??= catchUp().finally(() => {
      running = null;
      if (isWanted) return update();
    });
    return running;
  };
}
