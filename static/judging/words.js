// The words on the page. A token has one element in the text, and one entry among the chains,
// which it shares with the repeats of its word.

export const $ = (selector) => document.querySelector(selector);
export const text = $("#text");
export const chains = $("#chains");
export const circling = "circles" in document.body.dataset;

const ATTRIBUTE = circling ? "data-token" : "data-word";
export const WORD = `[${ATTRIBUTE}], [data-tokens]`;

export const inText = new Map();
export const entryOf = new Map();
export const inContexts = new Map();
const byForm = new Map();

for (const word of text.querySelectorAll(WORD)) inText.set(+word.getAttribute(ATTRIBUTE), word);
for (const entry of chains.querySelectorAll(WORD)) {
  const form = entry.textContent.toLowerCase();
  const own = tokensOf(entry);
  byForm.set(form, own.concat(byForm.get(form) ?? []));
  for (const token of own) entryOf.set(token, entry);
}
export const tokens = [...inText.keys()];

export function tokensOf(word) {
  return (word.dataset.tokens ?? word.getAttribute(ATTRIBUTE)).split(" ").map(Number);
}

// The number of the token's highlighted chain, or 0.
export const chainOf = (token) => +inText.get(token).getAttribute("data-chain");
export const membersOf = (chain) =>
  [...chains.querySelectorAll(`[data-colour="${chain}"] :is(${WORD}):not(.contexts *)`)]
    .flatMap(tokensOf)
    .sort((a, b) => a - b);
export const paneOf = (word) => (text.contains(word) ? text : chains);

export function tokensWhere(test) {
  return [...byForm].flatMap(([form, own]) => (test(form) ? own : [])).sort((a, b) => a - b);
}

// A verdict on a word in one chain says nothing of the same word in another.
export function occurrencesOf(token) {
  const form = inText.get(token).textContent.toLowerCase();
  return byForm.get(form).filter((other) => chainOf(other) === chainOf(token));
}

export function twinsOf(word) {
  const own = tokensOf(word);
  return paneOf(word) === text ? [entryOf.get(own[0])] : own.map((token) => inText.get(token));
}

// A function that gives a class to some elements, and takes it from those that had it before.
export function highlighter(name) {
  let lit = [];
  return (elements) => {
    for (const element of lit) element.classList.remove(name);
    lit = elements;
    for (const element of lit) element.classList.add(name);
  };
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Opens or closes, under an entry's chain, a line of context for each of its tokens.
export function toggleContexts(entry) {
  const wasOpen = inContexts.has(tokensOf(entry)[0]);
  inContexts.clear();
  $(".contexts")?.remove();
  if (wasOpen) return;
  const lines = tokensOf(entry).map((token) => {
    const word = inText.get(token);
    const copy = word.cloneNode(true);
    for (const name of ["class", "role", "tabindex", "aria-pressed"]) copy.removeAttribute(name);
    inContexts.set(token, copy);
    const before = element("span", {}, element("span", {}, beside(word, "previousSibling")));
    return element("span", {}, before, copy, element("span", {}, beside(word, "nextSibling")));
  });
  entry.closest("p, li").append(element("span", { className: "contexts" }, ...lines));
}

function beside(word, direction) {
  const pieces = [];
  for (let node = word[direction]; node && pieces.length < 10; node = node[direction]) {
    pieces.push(node.textContent);
  }
  return (direction === "nextSibling" ? pieces : pieces.reverse()).join("");
}
