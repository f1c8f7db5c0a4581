// Turns clicks and keys into commands, and starts the page.

import { toggle, undo } from "./circles.js";
import { cross, cursor, goTo, goToToken, move, select, showView } from "./cursor.js";
import { pulse, start } from "./queue.js";
import "./strip.js";
import { find, focusChain, step } from "./trail.js";
import "./verdict.js";
import { closeDefinition, define } from "./wordbar.js";
import * as words from "./words.js";

const { $, WORD, tokensOf } = words;
const HOLD = 450;
const PULSE = 20_000;

const commands = {
  circle: () => cursor && toggle(tokensOf(cursor)),
  circleAll: () => cursor && toggle(words.occurrencesOf(tokensOf(cursor)[0])),
  undo: () => goToToken(undo()),
  note: () => $("#note").focus(),
  next: () => step(1),
  previous: () => step(-1),
  cross,
  define,
  showText: () => switchTo(words.text),
  showChains: () => switchTo(words.chains),
  find: () => $("#find").select(),
  rate: () => ($("#verdict :checked") ?? $("#verdict input")).focus(),
  resume: () => (cursor ?? words.text).focus({ preventScroll: true }),
  comment: () => $("#comments").showModal(),
  help: () => $("#help").showModal(),
  contexts() {
    if (!cursor) return;
    const entry = words.entryOf.get(tokensOf(cursor)[0]);
    goTo(entry);
    words.toggleContexts(entry);
  },
  original() {
    const dialog = $("#original");
    if (!dialog || dialog.open) return dialog?.close();
    const frame = dialog.querySelector("iframe");
    frame.src ||= frame.dataset.src;
    return dialog.showModal();
  },
  back() {
    if (closeDefinition()) return;
    if ($("#find").value) find("");
    else focusChain(0);
  },
};

const keys = {
  a: commands.circleAll,
  c: commands.contexts,
  d: commands.define,
  j: commands.next,
  k: commands.previous,
  l: commands.cross,
  n: commands.note,
  o: commands.original,
  r: commands.rate,
  u: commands.undo,
  "/": commands.find,
  "?": commands.help,
  escape: commands.back,
};
const arrows = {
  arrowleft: () => move(-1),
  arrowright: () => move(1),
  arrowup: () => move(-1, true),
  arrowdown: () => move(1, true),
};

function switchTo(pane) {
  if (cursor && words.paneOf(cursor) !== pane) cross();
  else showView(pane);
}

function commandFor({ key: name, target, ctrlKey, metaKey, altKey }) {
  const key = name?.toLowerCase();
  if ($("dialog[open]")) return key === "o" && $("#original")?.open && commands.original;
  if (key === "escape" && target.closest("input, #verdict")) return commands.resume;
  if (target.matches("#find, #note")) return null;
  if (ctrlKey || metaKey || altKey) return key === "z" && commands.undo;
  if (key === " " || key === "enter") return target === cursor && commands.circle;
  if (target.matches("[type=radio]")) {
    const score = target.closest("fieldset").querySelector(`[value="${CSS.escape(key)}"]`);
    return score ? () => (score.focus(), score.click()) : keys[key];
  }
  return /^\d$/.test(key) ? () => focusChain(+key) : (keys[key] ?? arrows[key]);
}

addEventListener("keydown", (event) => {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});

// A right click, or a finger held on a word, selects it without circling it.
let holding = 0;
let held = false;
addEventListener("pointerdown", ({ target, pointerType }) => {
  const word = target.closest(WORD);
  held = false;
  if (!word || pointerType === "mouse") return;
  holding = setTimeout(() => {
    held = true;
    select(word);
  }, HOLD);
});
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(holding));
addEventListener("contextmenu", (event) => {
  const word = event.target.closest(WORD);
  if (!word) return;
  event.preventDefault();
  select(word);
});

addEventListener("mousedown", (event) => {
  const wouldSelectText = event.shiftKey || event.detail > 1;
  if (wouldSelectText && event.target.closest(WORD)) event.preventDefault();
});
addEventListener("click", ({ target, shiftKey, detail: clicks }) => {
  const word = target.closest(WORD);
  const button = target.closest("button");
  if (word && !held) {
    select(word);
    commands[shiftKey ? "circleAll" : "circle"]();
  } else if (target.matches(".count")) {
    select(target.previousElementSibling);
    commands.contexts();
  } else if (button?.dataset.focus) {
    focusChain(+button.dataset.focus);
  } else if (button?.dataset.do) {
    commands[button.dataset.do]();
  } else if (clicks && target.matches("[type=radio]")) {
    target.blur(); // or a key meant for the text would change the rating
  } else if (!target.closest("#definition")) {
    closeDefinition();
  }
});

const showHovered = words.highlighter("hovered");
addEventListener("mouseover", ({ target }) => {
  const word = target.closest(WORD);
  showHovered(word ? words.twinsOf(word) : []);
});
$("#highlighted-only").addEventListener("change", ({ target }) => {
  words.chains.classList.toggle("highlighted-only", target.checked);
});

// Active time is counted from signs of life, so a page left open overnight adds nothing.
let lastPulse = -PULSE;
for (const sign of ["pointerdown", "pointermove", "keydown", "wheel"]) {
  const alive = ({ timeStamp }) => {
    if (timeStamp - lastPulse < PULSE) return;
    lastPulse = timeStamp;
    pulse();
  };
  addEventListener(sign, alive, { passive: true });
}

start(JSON.parse($("#state").textContent));
document.body.dataset.ready = "";
