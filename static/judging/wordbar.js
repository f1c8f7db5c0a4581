// The bar under the text: what the selected word is, its note, and its definitions.

import { answer, say, watch } from "./answers.js";
import { circled } from "./circles.js";
import { cursor, moves } from "./cursor.js";
import { $, chainOf, circling, element, occurrencesOf, paneOf, text, tokensOf } from "./words.js";

const note = $("#note");
const definition = $("#definition");

const notedToken = () => tokensOf(cursor).find((token) => circled.has(token));

function standing(tokens) {
  const chain = chainOf(tokens[0]);
  if (!tokens.every((token) => circled.has(token))) {
    return chain ? `is in chain ${chain}` : "is not highlighted";
  }
  const joins = answer("mark", tokens[0]).chain;
  if (chain) return `does not belong in chain ${chain}`;
  return `is missing from ${joins ? `chain ${joins}` : "a chain"}`;
}

function show() {
  if (!cursor) return;
  const tokens = tokensOf(cursor);
  const all = occurrencesOf(tokens[0]);
  const verb = all.every((token) => circled.has(token)) ? "Clear" : "Circle";
  $("#wordbar .hint").hidden = true;
  $("#wordbar .selection").hidden = false;
  $("#word").textContent = cursor.textContent;
  $("#standing").textContent = standing(tokens);
  $("[data-do=cross]").textContent = paneOf(cursor) === text ? "In chains" : "In text";
  $("[data-do=circleAll]").textContent = `${verb} all ${all.length}`;
  $("[data-do=circleAll]").hidden = !circling || all.length === 1;
  note.hidden = notedToken() === undefined;
  const written = answer("note", notedToken())?.value ?? "";
  if (note.value !== written) note.value = written;
}

export async function define() {
  if (!cursor || closeDefinition()) return;
  const word = cursor.textContent;
  const fill = (...content) => word === cursor.textContent && definition.replaceChildren(...content);
  fill(element("p", {}, "Looking it up…"));
  definition.hidden = false;
  try {
    const url = `${document.body.dataset.defineUrl}?${new URLSearchParams({ word })}`;
    const { senses } = await (await fetch(url)).json();
    const items = senses.map(([part, gloss]) => element("li", {}, element("i", {}, part), " ", gloss));
    const heading = senses.length ? `“${word}” in WordNet` : `WordNet does not know “${word}”.`;
    fill(element("p", {}, heading), element("ol", {}, ...items));
  } catch {
    fill(element("p", {}, "The dictionary cannot be reached just now."));
  }
}

// Says whether it was open.
export function closeDefinition() {
  const wasOpen = !definition.hidden;
  definition.hidden = true;
  return wasOpen;
}

note.addEventListener("input", () => say([{ kind: "note", key: notedToken(), value: note.value }]));
note.addEventListener("keydown", (event) => event.key === "Enter" && cursor.focus());
moves.addEventListener("move", () => {
  closeDefinition();
  show();
});
watch("mark", show);
watch("note", show);
