// Circling words, undoing it, and drawing the circles in both views.

import { answer, say, watch } from "./answers.js";
import { focusedChain } from "./trail.js";
import { $, chainOf, circling, entryOf, inContexts, inText, tokensOf } from "./words.js";

export const circled = new Set();
const history = [];

// Circles the tokens, or clears them if they are all circled already.
export function toggle(tokens) {
  if (!circling) return;
  const value = !tokens.every((token) => circled.has(token));
  const keys = tokens.filter((token) => circled.has(token) !== value);
  history.push(keys.map((key) => answer("mark", key) ?? { kind: "mark", key, value: false }));
  const chain = (value && !chainOf(keys[0]) && focusedChain) || null;
  say(keys.map((key) => ({ kind: "mark", key, value, chain })));
  $("[data-do=undo]").disabled = false;
}

// Gives the first token that changed, if there was anything to undo.
export function undo() {
  const earlier = history.pop();
  if (!earlier) return undefined;
  say(earlier);
  $("[data-do=undo]").disabled = !history.length;
  return earlier[0].key;
}

function draw(changes) {
  const entries = new Set();
  for (const { key } of changes) {
    circled[answer("mark", key)?.value ? "add" : "delete"](key);
    entries.add(entryOf.get(key));
    for (const word of [inText.get(key), inContexts.get(key)]) if (word) drawWord(word, [key]);
  }
  for (const entry of entries) drawWord(entry, tokensOf(entry));
}

function drawWord(word, tokens) {
  const some = tokens.filter((token) => circled.has(token));
  const all = some.length === tokens.length;
  setData(word, "mark", all && (chainOf(tokens[0]) ? "coherence" : "coverage"));
  setData(word, "joins", all && answer("mark", tokens[0]).chain);
  setData(word, "noted", some.some((token) => answer("note", token)?.value));
  if (tokens.length > 1) setData(word.nextElementSibling, "some", !all && some.length);
  if (word.hasAttribute("aria-pressed")) word.setAttribute("aria-pressed", all);
}

function setData(element, name, value) {
  if (value) element.dataset[name] = value;
  else delete element.dataset[name];
}

watch("mark", draw);
watch("note", draw);
