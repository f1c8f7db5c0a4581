// The words that the judge is stepping through: those found, or else those of the focused chain.

import { cursor, goToToken, moves, reveal } from "./cursor.js";
import { $, entryOf, highlighter, inText, membersOf, tokensOf, tokensWhere } from "./words.js";

export let focusedChain = 0;
export let found = [];
export const turns = new EventTarget();

const showFocused = highlighter("focused");
const showFound = highlighter("found");
const search = $("#find");
let members = [];

const trail = () => (search.value.trim() ? found : members);

// Choosing the focused chain again, or 0, shows all chains.
export function focusChain(number) {
  const card = $(`.chain[data-colour="${number}"]`);
  if (number && !card) return;
  focusedChain = number === focusedChain ? 0 : number;
  members = membersOf(focusedChain);
  showFocused(focusedChain ? [card, ...members.map((token) => inText.get(token))] : []);
  document.body.classList.toggle("focusing", focusedChain > 0);
  for (const button of document.querySelectorAll("[data-focus]")) {
    button.setAttribute("aria-pressed", +button.dataset.focus === focusedChain);
  }
  if (focusedChain) reveal(card.firstElementChild);
  turned();
}

export function find(query) {
  search.value = query;
  const start = query.trim().toLowerCase();
  found = start ? tokensWhere((form) => form.startsWith(start) || form.includes(`-${start}`)) : [];
  showFound(found.flatMap((token) => [inText.get(token), entryOf.get(token)]));
  turned();
}

export function step(direction, options) {
  const words = trail();
  const here = cursor ? tokensOf(cursor)[0] : -1;
  const next =
    direction > 0
      ? (words.find((token) => token > here) ?? words[0])
      : (words.findLast((token) => token < here) ?? words.at(-1));
  goToToken(next, options);
}

function turned() {
  showPlace();
  turns.dispatchEvent(new Event("turn"));
}

function showPlace() {
  const words = trail();
  const place = cursor ? words.indexOf(tokensOf(cursor)[0]) + 1 : 0;
  $("#stepper").hidden = !focusedChain && !search.value.trim();
  $("#stepper output").value = place
    ? `${place} of ${words.length}`
    : `${words.length} ${words === found ? "found" : "words"}`;
}

moves.addEventListener("move", showPlace);
search.addEventListener("input", () => find(search.value));
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") step(event.shiftKey ? -1 : 1, { focus: false });
});
