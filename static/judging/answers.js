// What the judge has said about this text: the latest change to each mark, note, rating, comment.

import { idOf, news, send, serverTime } from "./queue.js";

const TYPING_PAUSE = 600;
const latest = new Map();
const watchers = [];

export const answer = (kind, key) => latest.get(idOf({ kind, key }));

export function watch(kind, show) {
  watchers.push({ kind, show });
}

export function say(changes) {
  const stamped = changes.map((change) => ({
    ...change,
    stamp: Math.max(serverTime(), (latest.get(idOf(change))?.stamp ?? 0) + 1),
  }));
  accept(stamped);
  send(stamped, typeof changes[0]?.value === "string" ? TYPING_PAUSE : 0);
}

function accept(changes) {
  const fresh = changes.filter((change) => change.stamp > (latest.get(idOf(change))?.stamp ?? -1));
  for (const change of fresh) latest.set(idOf(change), change);
  for (const { kind, show } of watchers) {
    const ofKind = fresh.filter((change) => change.kind === kind);
    if (ofKind.length) show(ofKind);
  }
}

news.addEventListener("change", (event) => accept(event.detail));
