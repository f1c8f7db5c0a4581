// Carries changes to the server. Each waits in localStorage until the server has it on disk.

const { changesUrl, assignment } = document.body.dataset;
const PREFIX = `lexstudy:${assignment}:`;
const BATCH = 200;
const TIMEOUT = 20_000;
const RETRY = 1500;

export const recording = Boolean(changesUrl);
// "change": made in another tab or on another device. "status": `waiting` or `trouble` changed.
export const news = new EventTarget();
export const waiting = new Map();
export let trouble = "";
export let stored = true;

let clockOffset = 0;
let sending = null;
let timer = 0;

export const idOf = ({ kind, key }) => `${kind}:${key}`;

// The server's time in microseconds. The device's own clock may be wrong, and is never read.
export const serverTime = () => Math.round(clockOffset + performance.now() * 1000);

export function start(state) {
  receive(state);
  if (!recording) return;
  withStorage(() => {
    for (const [key, newValue] of Object.entries(localStorage)) adopt({ key, newValue });
  });
  addEventListener("storage", adopt);
  addEventListener("online", flush);
  addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", () => (document.hidden ? flush() : refresh()));
  addEventListener("beforeunload", (event) => {
    if (waiting.size && (trouble || !stored)) event.preventDefault();
  });
}

export function send(changes, delay = 0) {
  if (!recording) return;
  for (const change of changes) {
    waiting.set(idOf(change), change);
    // An entry for each change, so that two tabs never write over each other's queue.
    withStorage(() => localStorage.setItem(PREFIX + idOf(change), JSON.stringify(change)));
  }
  flushIn(delay);
  announce();
}

// Resolves when nothing is waiting, or when an attempt has failed and another is scheduled.
export function flush() {
  return (sending ??= sendAll().finally(() => (sending = null)));
}

// Tells the server that the judge is at work, and shows whether it is still there.
export async function pulse() {
  if (!recording || waiting.size) return;
  await request(changesUrl, { changes: [] }).then(() => announce(""), () => {});
}

export async function request(url, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const signal = AbortSignal.timeout(TIMEOUT);
  const response = await fetch(url, { ...options, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  // A hotel's log-in page says 200 too, so only a reply of ours counts.
  if (response?.ok && reply?.now) return receive(reply);
  if (response?.status === 404) throw Error("This link no longer works. Ask for a new one.");
  const cause = response ? "The server could not save just now." : "The server cannot be reached.";
  throw Error(reply?.problem ?? cause);
}

async function sendAll() {
  try {
    while (waiting.size) {
      const changes = [...waiting.values()].slice(0, BATCH);
      const { outdated } = await request(changesUrl, { changes });
      changes.forEach(forget);
      announce("");
      if (outdated) refresh();
    }
  } catch (error) {
    announce(error.message);
    flushIn(RETRY * (1 + Math.random()));
  }
}

function flushIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(flush, delay);
}

function forget(change) {
  const id = idOf(change);
  if (waiting.get(id) === change) waiting.delete(id);
  withStorage(() => {
    const kept = JSON.parse(localStorage.getItem(PREFIX + id));
    if (kept?.stamp <= change.stamp) localStorage.removeItem(PREFIX + id);
  });
}

// Takes on a change left by an earlier visit or another tab, which may never send it itself.
function adopt({ key, newValue }) {
  if (!key?.startsWith(PREFIX) || !newValue) return;
  const change = JSON.parse(newValue);
  if (waiting.get(idOf(change))?.stamp >= change.stamp) return;
  waiting.set(idOf(change), change);
  news.dispatchEvent(new CustomEvent("change", { detail: [change] }));
  flushIn(0);
  announce();
}

function refresh() {
  request(changesUrl).catch(() => {});
}

function receive(reply) {
  clockOffset = reply.now - performance.now() * 1000;
  if (reply.changes) news.dispatchEvent(new CustomEvent("change", { detail: reply.changes }));
  return reply;
}

function announce(problem = trouble) {
  trouble = problem;
  news.dispatchEvent(new Event("status"));
}

// Storage can be full or forbidden. The queue then lasts only as long as the page.
function withStorage(use) {
  try {
    use();
  } catch {
    stored = false;
  }
}
