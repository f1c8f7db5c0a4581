// The selected word, its twin in the other view, and moving about.

import { $, WORD, chains, circling, highlighter, inText, paneOf, text, twinsOf } from "./words.js";

export let cursor = null;
export const moves = new EventTarget();

const showTwins = highlighter("twin");
const showCursor = highlighter("cursor");

export function select(word, { focus = true } = {}) {
  // Only the selected word is a button: thousands would make the text unreadable by ear.
  if (cursor !== word) {
    for (const name of ["role", "tabindex", "aria-pressed"]) cursor?.removeAttribute(name);
  }
  cursor = word;
  Object.assign(word, { tabIndex: -1, role: "button" });
  if (circling) word.setAttribute("aria-pressed", "mark" in word.dataset);
  showView(paneOf(word));
  if (focus) word.focus({ preventScroll: true });
  showCursor([word]);
  showTwins(twinsOf(word));
  moves.dispatchEvent(new Event("move"));
  // Scrolling the other view can take a layout, which the circle should not wait for.
  requestAnimationFrame(() => setTimeout(() => word === cursor && reveal(nearestTwin())));
}

export function goTo(word, options) {
  if (!word) return;
  if (word.closest(".others") && $("#highlighted-only").checked) $("#highlighted-only").click();
  select(word, options);
  reveal(word);
}

export const goToToken = (token, options) => goTo(inText.get(token), options);
export const cross = () => cursor && goTo(nearestTwin());

export function reveal(element) {
  if (!inSight(element)) element.scrollIntoView({ block: "center" });
}

// On a narrow screen the two views are tabs.
export function showView(pane) {
  if (document.body.dataset.view === pane.id) return;
  document.body.dataset.view = pane.id;
  $("[data-do=showText]").setAttribute("aria-pressed", pane === text);
  $("[data-do=showChains]").setAttribute("aria-pressed", pane === chains);
}

// To the next word in a direction, or with `byLine` to the nearest word on the next line.
export function move(direction, byLine) {
  const pane = document.activeElement.closest("#text, #chains") ?? $(`#${document.body.dataset.view}`);
  const hidden = $("#highlighted-only").checked ? ":not(.others *)" : "";
  const words = pane === text ? [...inText.values()] : [...pane.querySelectorAll(`:is(${WORD})${hidden}`)];
  let index = words.indexOf(cursor);
  if (index < 0 || !inSight(cursor, 0)) return goTo(words.find((word) => inSight(word)) ?? words[0]);
  const from = cursor.getBoundingClientRect();
  let best = null;
  while (words[(index += direction)]) {
    if (!byLine) return goTo(words[index]);
    const { top, left } = words[index].getBoundingClientRect();
    if (Math.abs(top - from.top) < from.height / 2) continue;
    if (best && Math.abs(top - best.top) > from.height / 2) break;
    const distance = Math.abs(left - from.left);
    if (!best || distance < best.distance) best = { word: words[index], top, distance };
  }
  return goTo(best?.word);
}

function nearestTwin() {
  const twins = twinsOf(cursor);
  return twins.find((twin) => inSight(twin)) ?? twins[0];
}

function inSight(element, margin = 12) {
  const frame = paneOf(element).getBoundingClientRect();
  const within = (box, edge) => box.bottom > frame.top + edge && box.top < frame.bottom - edge;
  // Asking where a word is would lay out its block, however far away that is.
  if (!within(element.closest("#text p, #chains > *").getBoundingClientRect(), 0)) return false;
  const box = element.getBoundingClientRect();
  return within(box, margin && margin + box.height);
}
